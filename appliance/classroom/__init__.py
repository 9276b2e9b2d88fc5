"""People, lessons and work. A seat starts at `sign_in.SignIn`, which hands out a desk."""
