"""How large an input may be. Each limit is far above real use, and is checked before the work it bounds."""

GAME_FILE_BYTES = 2_000_000
STRATEGY_FILE_BYTES = 100_000_000
DIGITS = 60  # in the numerator or the denominator of a typed size, pot or weight
FREQUENCY_DIGITS = 4000  # an exact river's frequencies run to hundreds of digits, and must read back
AMOUNT_DIGITS = 200  # in an amount that raises have compounded
DECK = 100_000  # cards, copies counted
RANGE_ENTRIES = 5_000  # in a hold'em range, which has 1,326 combos
SPANS = 2_000  # in a continuous range
PLAYERS = 100  # in a tournament
PLACINGS = 1_100  # the sets of them that can fill the paid places before the last
STREETS = 20
SIZES = 100  # in one list of bets or raises
LINE = 200  # actions in one hand
NODES = 200_000
CELLS = 20_000_000  # nodes x hands, both ranges counted
EXACT_CELLS = 500_000  # the same, for the exact solver
EXACT_DECK_CELLS = 6_000_000  # the same, for a deck so large that it merges neighbouring cards
PAIRS = 75_000_000  # nodes x Hero's hands x Villain's, where a table decides the showdowns
EXACT_PAIRS = 3_000_000  # the same, for the exact solver
THRESHOLD_CELLS = 60_000  # the same, counting spans, in the search for exact thresholds
EVEN_CELLS = 2_000_000  # the same, past which the fast method cuts a continuous game no finer
EFG_NODES = 5_000_000  # an .efg repeats the tree for every deal
SCREENS = 60  # in a lesson file
STOPS = 201  # of one of its sliders, and steps, sides or options on one of its screens
EXPRESSION = 400  # characters in one of its figures or facts
FIGURE_BITS = 100_000  # above or below the fraction bar, in what a figure comes to
