"""The admin's pages at `/host/`: checks of the site's setup, and one-time login links."""
