"""A solution as the tables that the page looks things up in."""
