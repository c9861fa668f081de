"""How the work grows on a chain, and how the parameters grow with the symptoms of one cause."""

import symbn

print("A chain X1 -> ... -> Xn, and P(X1 | xn)")
print(f"{'n':>3} {'naive multiplies':>18} {'factored':>9}")
for n in (3, 5, 10, 20, 40):
    chain = symbn.loads(" -> ".join(f"X{i}" for i in range(1, n + 1)))
    comparison = symbn.compare(chain, f"P(X1 | x{n})")
    print(f"{n:>3} {comparison.naive.cost.multiplies:>18,} {comparison.best.cost.multiplies:>9,}")

print("\nOne cause with n symptoms")
print(f"{'n':>3} {'joint table':>18} {'network':>9}")
for n in (2, 5, 10, 20):
    network = symbn.build(symbn.Node("Cause"), *(symbn.Node(f"S{i}", parents=["Cause"]) for i in range(n)))
    print(f"{n:>3} {2 ** len(network.variables) - 1:>18,} {network.free_parameters:>9,}")
