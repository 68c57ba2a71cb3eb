"""The mathematics: numpy and scipy only, with no words and no drawing."""
