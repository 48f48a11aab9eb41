"""Inputs for the examples in the specification. The tags are model-labelled."""

GOLD = """\
The/DT old/JJ map/NN shows/VBZ a/DT harbour/NN that/WDT is/VBZ no/RB longer/RBR there/RB ./.
Two/CD clerks/NNS copied/VBD the/DT register/NN by/IN hand/NN in/IN 1871/CD ./.
Nobody/NN knows/VBZ who/WP drew/VBD the/DT small/JJ ship/NN in/IN the/DT corner/NN ./.
We/PRP will/MD scan/VB the/DT remaining/VBG volumes/NNS before/IN the/DT winter/NN ./.
"""
TRUTH = (
    "The old map shows a harbour that is no longer there. Two clerks copied the register by hand in 1871. "
    "Nobody knows who drew the small ship in the corner. We will scan the remaining volumes before the winter."
)
OCR = (
    "Tbe old rnap shows a harbour tliat is no longer there. Two clerks copied thc register by hand in 1871. "
    "Nobody knows who drew the srnall ship inthe corner. We will scan the remaining vo lumes before the winter."
)
