"""From what the user gave to the steps of one list. It knows nothing of either puzzle."""
