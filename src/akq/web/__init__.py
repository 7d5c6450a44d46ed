"""The page: Python makes its numbers and words, and the scripts look them up and draw them."""
