"""Checks that hold for every route, form or page of the site."""
