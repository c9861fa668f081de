"""Ghostbusters, after Berkeley's CS188 (Klein and Abbeel): where is the ghost, given a few sensor readings?

python examples/ghostbusters.py [heat-map.png]
"""

import sys

import symbn

ROWS, COLUMNS = 6, 10
SQUARES = {f"r{row}c{column}": (row, column) for row in range(ROWS) for column in range(COLUMNS)}
COLOURS = ("red", "orange", "yellow", "green")

# P(colour | distance). The course gives the row for distance 3; the others are this example's own.
SENSOR = [
    (0.70, 0.20, 0.07, 0.03),
    (0.17, 0.60, 0.17, 0.06),
    (0.10, 0.50, 0.30, 0.10),
    (0.05, 0.15, 0.50, 0.30),
    (0.03, 0.10, 0.50, 0.37),
    (0.01, 0.03, 0.11, 0.85),  # and beyond
]


def sensor(square):
    def colours(ghost):
        distance = sum(abs(a - b) for a, b in zip(SQUARES[square], SQUARES[ghost], strict=True))
        return SENSOR[min(distance, len(SENSOR) - 1)]

    return symbn.Node(f"S_{square}", colours, parents=["Ghost"], states=COLOURS)


ghost = symbn.Node("Ghost", ["1/60"] * len(SQUARES), states=list(SQUARES))
network = symbn.build(ghost, *map(sensor, SQUARES), name="ghostbusters")
READINGS = {"r1c1": "green", "r4c4": "yellow", "r2c6": "orange", "r3c7": "red"}

if __name__ == "__main__":
    evidence = ", ".join(f"S_{square}={colour}" for square, colour in READINGS.items())
    derivation = symbn.derive(network, f"P(Ghost | {evidence})")
    print(derivation)

    posterior = derivation.result.to_numpy().astype(float).reshape(ROWS, COLUMNS)
    print("\nThe posterior, in per cent:\n")
    for row in posterior:
        print("".join(f"{' ░▒▓█'[round(4 * (p / posterior.max()) ** 0.5)] * 2}{100 * p:4.1f} " for p in row))

    if sys.argv[1:]:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(8, 4.2), layout="constrained")
        axes = figure.subplots()
        figure.colorbar(axes.imshow(posterior, cmap="Blues"), label="P(Ghost | readings)")
        for square, colour in READINGS.items():
            axes.plot(*reversed(SQUARES[square]), "o", color=colour, markeredgecolor="black", markersize=12)
        figure.savefig(sys.argv[1])
