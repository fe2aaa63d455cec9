"""A room's championship: `entering` is what people do, `running` is what follows by itself."""
