"""The thesis's own figures, to set beside ours."""

#: Gaps and breaks in each corpus and split, where it gives them.
COUNTS = {
    ("novels", "train"): (9307, None),
    ("novels", "test"): (4643, 700),
    ("news", "train"): (10_000, None),
    ("news", "test"): (10_000, 3257),
}

#: Accuracy on the novels, and then on the Mainichi with 10,000, 5,000 and 2,500 training gaps.
_ACCURACY = {
    "never break": (0.8492, 0.6743, 0.6743, 0.6743),
    "MaxEnt 1": (0.8645, 0.6905, 0.6900, 0.6866),
    "MaxEnt 1+4": (0.8650, 0.6919, 0.6913, 0.6894),
    "MaxEnt 1+5": (0.8658, 0.6935, 0.6928, 0.6907),
    "MaxEnt 1+6": (0.8658, 0.7430, 0.7428, 0.7384),
    "MaxEnt 2": (0.8652, 0.6959, 0.6930, 0.6857),
    "MaxEnt 2+6": (0.8656, 0.7644, 0.7594, 0.7486),
    "MaxEnt 3": (0.8639, 0.6956, 0.6898, 0.6813),
    "MaxEnt 3+6": (0.8637, 0.7628, 0.7556, 0.7484),
    "SVM 1": (0.8533, 0.6651, 0.6642, 0.6683),
    "SVM 1+4": (0.8566, 0.6684, 0.6693, 0.6737),
    "SVM 1+5": (0.8542, 0.6679, 0.6645, 0.6703),
    "SVM 1+6": (0.8570, 0.7134, 0.7185, 0.7216),
    "SVM 2": (0.8652, 0.6737, 0.6763, 0.6716),
    "SVM 2+6": (0.8643, 0.7424, 0.7457, 0.7391),
    "SVM 3": (0.8568, 0.6788, 0.6777, 0.6702),
    "SVM 3+6": (0.8579, 0.7474, 0.7447, 0.7411),
    "BERT data 1": (0.8720, 0.7547),
    "BERT data 2": (0.8772, 0.7564),
}
_SETTINGS = (("novels", 10_000), ("news", 10_000), ("news", 5000), ("news", 2500))
#: By the row's name, the corpus and the most training gaps.
ACCURACY = {
    (name, *setting): figure
    for name, figures in _ACCURACY.items()
    for setting, figure in zip(_SETTINGS, figures, strict=False)
}

#: The words that chapter 5 discusses: the sentence that has each, and its α in the novels and in the Mainichi.
CUES = {
    (-1, "そして"): (None, 0.7754),
    (-1, "だから"): (None, 0.7380),
    (-1, "そのうえで"): (None, 0.7037),
    (-1, "例えば"): (None, 0.2757),
    (-1, "伝え"): (None, 0.1717),
    (-1, "供述"): (None, 0.1623),
    (-1, "ついに"): (0.7646, None),
    (-1, "どうしても"): (0.7166, None),
    (-1, "あるいは"): (0.3627, None),
    (-1, "たしかに"): (0.3281, None),
    (-1, "ところが"): (0.3026, None),
    (-1, "」"): (None, None),
    (1, "まずは"): (None, 0.8549),
    (1, "こうした"): (None, 0.8270),
    (1, "さて"): (None, 0.7894),
    (1, "ようやく"): (None, 0.3025),
    (1, "そういう"): (None, 0.2224),
    (1, "ほとんど"): (None, 0.2194),
    (1, "それで"): (None, 0.3831),
    (1, "それから"): (0.7731, 0.4890),
    (1, "やがて"): (0.8268, None),
    (1, "たちまち"): (0.6878, None),
    (1, "「"): (0.2516, None),
    (1, "とうとう"): (0.2434, None),
    (1, "しかし"): (0.2343, None),
    (1, "ただし"): (0.4738, None),
    (1, "けれども"): (0.4879, None),
    **{(1, word): (None, None) for word in ("かつて", "この", "もともと", "しばらく", "その後")},
}
