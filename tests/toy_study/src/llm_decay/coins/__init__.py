"""A toy paper, which says that coins land heads more often than not. docs/extending.md walks through it."""
