"""One module per domain, each with its DOMAIN. documents/catalogue.py lists them."""
