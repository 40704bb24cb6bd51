"""A back office for customers, products and orders, which has no pages but those of the Django admin."""
