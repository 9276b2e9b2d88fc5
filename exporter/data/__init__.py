"""The data that the models are trained and measured on."""
