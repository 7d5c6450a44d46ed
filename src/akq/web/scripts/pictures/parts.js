// What several kinds of picture are made of.
import { cards } from "../cards.js";
import { legend, mixBar } from "../controls.js";
import { html } from "../dom.js";

/** @import { Size } from "../cards.js" */
/** @import { Face, Tag } from "../game.js" */
/** @import { Mark } from "./pictures.js" */

/**
 * A block of one paint, whose style sheet places it by these numbers.
 * @param {Tag} paint
 * @param {Record<string, number>} style
 */
export const block = (paint, style) => html(".pic-block", { style }, mixBar([paint], [1]));

/**
 * @param {{cards: Face[]}} holder
 * @param {Size} size
 */
export const held = (holder, size = "small") => holder.cards.length > 0 && cards(holder.cards, size);

/**
 * A hand of which only a share is there, over its outline.
 * @param {Face[]} faces
 * @param {number} share
 */
export const partOf = (faces, share) =>
  html(".pic-part", { style: { "--size": share } }, cards(faces, "medium"), cards(faces, "medium"));

/** @param {(Tag & {text: string})[]} items */
export const key = (items) =>
  legend(
    items,
    items.map(({ text }) => text),
  );

/**
 * A bar that the items share.
 * @param {(Tag & {size: number})[]} items
 */
export function shared(items) {
  // Flex leaves room over if its shares add up to less than one.
  const sizes = items.map(({ size }) => 1000 * size);
  return mixBar(items, sizes);
}

/**
 * An upright line, with its label.
 * @param {Mark} mark
 */
export const post = ({ at, label }) => html(".pic-post", { style: { "--at": at } }, html("span", label));
