"""Lists of people, as organizers bring them."""
