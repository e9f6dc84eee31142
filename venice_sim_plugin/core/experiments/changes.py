"""The words in a difference map's column `change`: how a street's footfall differs from the baseline's."""

MORE = "more"
FEWER = "fewer"
WITHIN = "within noise"  # over several seeds
UNCHANGED = "unchanged"  # between two single runs, in which noise cannot be told from effect
