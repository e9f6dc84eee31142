"""What one person of a run can truthfully say at one moment: of their past, their plans and their opinions.

Each answer is a function of the `Witness` and of the span of time that the question names, if it names one.
"""
