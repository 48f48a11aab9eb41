"""Part-of-speech taggers, their vote and their catalog."""
