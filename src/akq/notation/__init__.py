"""Games, ranges, sizes, rules and strategies as people write them."""
