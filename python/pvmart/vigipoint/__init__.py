"""vigiPoint (Juhlin, Star and Norén 2017): the features that set a group of reports apart."""
