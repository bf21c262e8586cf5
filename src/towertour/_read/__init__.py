"""Read what people hand in. Nothing here knows of judges or reports."""
