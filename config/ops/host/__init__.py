"""`/host/`, which tells an admin whether the site is set up soundly."""
