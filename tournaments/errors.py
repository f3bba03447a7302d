class Refused(Exception):
    """Something that the user can put right, in words for them. Nothing was changed."""
