"""The course's four functions, as a student might write them."""

RIGHT = {
    "affinities": """def affinities(X, perplexity):
    d2 = squared_distances(X)
    sigma = find_sigmas(d2, perplexity)
    bell = np.exp(-d2 / (2 * sigma[:, None] ** 2))
    np.fill_diagonal(bell, 0)
    p = bell / bell.sum(axis=1, keepdims=True)
    return (p + p.T) / (2 * len(X))
""",
    "similarities": """def similarities(Y):
    w = 1 / (1 + squared_distances(Y))
    np.fill_diagonal(w, 0)
    return w / w.sum()
""",
    "gradient": """def gradient(P, Y):
    Q = similarities(Y)
    s = 4 * (P - Q) / (1 + squared_distances(Y))
    return s.sum(axis=1)[:, None] * Y - s @ Y
""",
    "update": """def update(Y, velocity, slope, rate, momentum):
    new = momentum * velocity - rate * slope
    return Y + new, new
""",
}
