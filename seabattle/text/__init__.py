"""Views, events, reports and errors as words and boards, in the user's language."""
