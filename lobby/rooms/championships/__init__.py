"""A room's championship. `services` is what people do, and `progress` is what then follows by itself."""
