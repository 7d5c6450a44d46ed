// Asking the browser to keep a site that has a lab, so that all of it works offline. service.js does the keeping.

/** Where that is not allowed, as from disk or over plain HTTP, the site simply needs its host. */
export function keepOffline() {
  const isSavingData = Reflect.get(navigator, "connection")?.saveData;
  if (location.protocol === "file:" || isSavingData) return;
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
