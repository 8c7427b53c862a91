"""The JSON API: a route for every action and every query."""
