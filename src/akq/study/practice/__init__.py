"""Practice: dealing real hands, the opponents to play them against, and the review afterwards."""
