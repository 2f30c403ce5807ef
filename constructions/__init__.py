"""Classical constructions: an order in, a numpy square out, with the steps that build it."""
