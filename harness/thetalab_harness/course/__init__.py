"""A term: the kit, course.toml, class exports, marks, gradebooks and feedback."""
