"""The course's questions, hints and workings."""

Templates = dict[str, str | tuple[str, str]]

_BY_HAND: Templates = {
    "conditional": "A has three neighbours: B at a distance of {b}, C at {c} and D at {d}. Its "
    "bell has σ = {sigma}. What is p(B|A), the chance that A picks B? Give three decimals.",
    "conditional.hint": "Find exp(−d² / 2σ²) for each neighbour, and divide B's by their sum.",
    "conditional.working": "The bell's heights are {b}, {c} and {d}, which sum to {total}. B's "
    "share is {answer}.",
    "perplexity": "A picks its four neighbours with chances {b}, {c}, {d} and {e}. What is its "
    "perplexity? Give two decimals.",
    "perplexity.hint": "Sum −p log₂ p over the four, and raise 2 to that power.",
    "perplexity.working": "The entropy is {entropy} bits, and 2 to that power is {answer}. Uneven "
    "chances count as fewer than four neighbours.",
    "joint": "There are {n} points. p(B|A) is {there}, and p(A|B) is {back}. What is the entry for "
    "A and B in the table P? Give three decimals.",
    "joint.hint": "Add the two directions, and divide by twice the number of points.",
    "joint.working": "({there} + {back}) / (2 × {n}) = {answer}.",
    "q": "A map has three points: A at (0, 0), B at ({bx}, {by}) and C at ({cx}, {cy}). What is "
    "the entry for A and B in the table Q? Give three decimals.",
    "q.hint": "Find 1 / (1 + d²) for all three pairs. Each is in the table twice.",
    "q.working": "The weights are {ab} for AB, {ac} for AC and {bc} for BC. The table holds each "
    "twice, and so sums to {total}. AB's share is {answer}.",
    "move": "A map is a line, with A at 0, B at {b} and C at {c}. For A and B, p is {pb} and q is "
    "{qb}. For A and C, p is {pc} and q is {qc}. A moves by {rate} times the force on it. Where "
    "does it land? Give two decimals.",
    "move.hint": "B and C each give a force of 4 (p − q) w times their position less A's, with "
    "w = 1 / (1 + d²). Add the two, and then multiply.",
    "move.working": "The weights w are {wb} and {wc}. B's spring gives a force of {b}, and C's "
    "of {c}. Their sum, times {rate}, is {answer}.",
}

_SLIPS: Templates = {
    "height": "That is the bell's height. Divide by the sum of all the heights, so that "
    "its chances add up to 1.",
    "unsquared": "The distance must be squared.",
    "squared_twice": "d2 holds distances that are squared already.",
    "no_two": "The bell is too narrow: its exponent has 2σ² below the line, not σ².",
    "sigma_unsquared": "σ must be squared too.",
    "brackets": "d2 / 2 * sigma**2 multiplies by σ². Put brackets round all below the line.",
    "growing": "The bell grows with distance. Its exponent needs a minus sign.",
    "self": "No point is its own neighbour. Leave it out before you take the sum.",
    "sigma_by_column": "NumPy is giving each column its σ, and not each row. Use sigma[:, None].",
    "row_sums": "NumPy is dividing columns by the rows' sums. Use keepdims=True in the sum.",
    "entropy": "That is the entropy, H. The perplexity is 2 to the power of it.",
    "nats": "That is the entropy in ln. The perplexity is e to the power of it.",
    "bases": "The bases must match: 2 to the power of an entropy in log₂, or e with ln.",
    "entropy_sign": "The entropy has a minus sign in front, which makes it positive.",
    "count": "It would be 4 only if all four were equally likely. Work out the entropy.",
    "no_n": "That is the mean of the two directions. Divide by n too, so that all of P sums to 1.",
    "sums_to_two": "Then P would sum to 2. There are two directions, so divide by 2n.",
    "one_way": "That uses one direction only. P takes the mean of both.",
    "unjoined": "That is p(j|i), which is right so far. Now add its transpose, and divide by 2n.",
    "weight": "That is the weight, w. Divide by the sum of all the weights.",
    "once": "The table has AB and BA, so each pair counts twice in the sum.",
    "by_row": "Q isn't shared out point by point, as p(j|i) is. Divide by the whole table's sum.",
    "gaussian": "That is a Gaussian. The map uses Student-t: 1 / (1 + d²).",
    "uphill": "That goes uphill. A point moves with the force, which is against the gradient.",
    "uphill_move": "The velocity already points downhill, so add it to Y.",
    "force": "That is the force. A moves by {rate} times it.",
    "no_four": "That is a quarter of the answer: the formula begins with a 4.",
    "no_weight": "Each spring is also multiplied by its weight, w = 1 / (1 + d²).",
    "q_for_weight": "The spring's last factor is the weight w, before it is divided by the sum.",
    "direction": "C is on the other side of A. Each spring acts along its own direction, with its "
    "sign.",
    "gradient_sign": "That is the force. The gradient is its opposite, and has Y[i] − Y[j].",
    "no_momentum": "The old velocity is lost. Keep momentum times it.",
    "all_momentum": "All of the old velocity is kept, so the points would never settle. Multiply "
    "it by the momentum.",
    "no_rate": "The slope must be multiplied by the rate.",
    "old_velocity": "Y moves by the old velocity. Work out the new one first.",
    "swapped": "Return Y first, and then the velocity.",
    "stale": "Y is right, but the old velocity is returned with it.",
}

_MAPS: Templates = {
    "pane.data": "The data, as it is",
    "pane.map": "t-SNE, at perplexity {perplexity}",
    "sizes": "A and B have {count} points each, and A is {ratio} times as wide as B. On a t-SNE "
    "map at perplexity 30, how many times as wide as B will A be?",
    "sizes.hint": "Compare the map with the data. What does each point's own σ do to density?",
    "sizes.kept": "That is nearer the data than the map. Each point's own σ removes density.",
    "sizes.turned": "The tight cluster swells, but only until the two are alike.",
    "sizes.working": "On the map, A is {answer} times as wide as B. Each σ adapts to its point's "
    "surroundings, so P is much the same for a wide cluster as for a tight one.",
    "gaps": "Each cluster has {count} points. C is {ratio} times as far from A as B is. On a map "
    "at perplexity 20, how far from A will C be?",
    "gaps.nearer": "Far nearer than B is",
    "gaps.alike": "Roughly as far as B is: between half and twice",
    "gaps.kept": "About {ratio} times as far as B is",
    "gaps.wider": "Much more than {ratio} times as far as B is",
    "gaps.hint": "Look at the map. Does a bell that holds 20 neighbours reach another cluster?",
    "gaps.working": "On the map, C is {answer} times as far from A as B is. The bells hardly leave "
    "their clusters, so P says almost nothing of the gaps.",
    "outlier": "C is one stray point. It is {far} times as far from A as B is. Where will a map at "
    "perplexity 20 put it?",
    "outlier.beside": "In A, or at its edge",
    "outlier.third": "Apart, about as far from A as B is",
    "outlier.kept": "Far from everything, as in the data",
    "outlier.dropped": "Nowhere: a point with no neighbours is left out",
    "outlier.hint": "Find C on the map. How wide must its bell grow, to hold 20 neighbours?",
    "outlier.working": "On the map, C is {answer} times as far from A's middle as B is. Its bell "
    "widens until it has 20 neighbours, and they pull it in. A map can hide an outlier.",
    "mystery": "This table has {points} rows and {columns} columns. How many clusters are in it? "
    "The points start at random, so press Run before you count.",
    "mystery.choice": ("None", "{count}"),
    "mystery.fewer": "There are fewer. A low perplexity makes clumps out of noise: which of them "
    "last at 20 or 30?",
    "mystery.more": "There are more. Set the perplexity to 20 or 30, press Reset and Run, and wait "
    "for the end.",
    "mystery.working": (
        "It is one round cloud. The clumps at a low perplexity were chance.",
        "There are {count} clusters, of {sizes} points.",
    ),
    "report.find_unsound": "A report shows this map, and makes four claims. Which is a misreading?",
    "report.find_sound": "Another report shows this map. Only one of its claims is safe. Which?",
    "claim.groups": "The data seems to hold three groups.",
    "claim.neighbours": "Rows in {near} have their nearest neighbours in {near}.",
    "claim.again": "Another seed might put the groups in other places.",
    "claim.size": "{big} varies the most, as it is drawn the largest.",
    "claim.gap": "{near} and {far} are about equally unlike {big}, as the gaps are similar.",
    "claim.axis": "{right} has higher values than {left} in the first column, as it lies to the "
    "right.",
    "why.groups": "Three groups is a fair reading: each is well apart, and has more points than "
    "the perplexity.",
    "why.neighbours": "The claim about neighbours is fair. Who is near whom is what t-SNE keeps.",
    "why.again": "The claim about seeds is fair. Where a group lands depends on the random start.",
    "why.size": "Size on a map follows the number of points. {big} has the most, and in the data "
    "it is the tightest.",
    "why.gap": "Gaps between islands aren't to scale. In the data, {far} is about five times as "
    "far from {big} as {near} is.",
    "why.axis": "A map's axes aren't columns, and it could as well be turned or mirrored. All "
    "three groups have the same mean in the first column.",
}

_CODE: Templates = {
    "error": "Line {line} of {part}: {text}",
    "no_function": "There must be a function called {part}.",
    "nothing": "It returns nothing yet. Put your result after return.",
    "first": "This uses {part}, so get that right first.",
    "shape": "For {points} points the result must have the shape {wanted}, but it has {got}.",
    "no_array": "The result must be one array of numbers.",
    "pair": "Return two arrays of Y's shape: the new Y, and the new velocity.",
    "not_finite": "The result has NaN or infinity in it. Is something divided by 0?",
    "changed": "The result is right, but an argument was changed in place. Work on a copy.",
    "still": "Nothing has moved yet.",
    "update": "The new velocity is momentum times the old one, less rate times the slope.",
    "differs": "On a test of {points} points, the entry [{row}, {column}] is {got}, and should "
    "be {wanted}. Go through the steps again. Whatever you print is shown here.",
}

_UMAP: Templates = {
    "fuzzy_edge": (
        "B is {d} from A, and A has ρ = {rho} and σ = {sigma}. B gives A the weight {back}. "
        "What is the weight of their edge in UMAP's graph? Give three decimals."
    ),
    "fuzzy_edge.hint": (
        "A gives B exp(−(d − ρ) / σ). Two weights u and v are then joined as u + v − uv."
    ),
    "fuzzy_edge.working": (
        "A gives B {there}, so the edge has {there} + {back} − {there} × {back} = {answer}. "
        "t-SNE would have averaged the two."
    ),
    "slip.no_rho": "Take ρ from the distance first: the nearest neighbour must get 1.",
    "slip.averaged": "That is the average, which is t-SNE's way. UMAP takes the union.",
    "slip.counted_twice": "The sum counts twice the chance that both choose. Take it off.",
    "slip.one_end": "That is the weight that A gives B. Now join it with the one that B gives A.",
    "slip.both": "That is the chance that both choose the other. One is enough.",
    "loop": (
        "This ring of {count} points is mapped four times: by t-SNE and by UMAP, each from a "
        "random start and from PCA's. Which two maps will keep its shape best?"
    ),
    "loop.umap": "UMAP's two",
    "loop.tsne": "t-SNE's two",
    "loop.pca": "The two from PCA's start",
    "loop.random": "The two from a random start",
    "loop.hint": "Look at the four maps. What do the two good ones share?",
    "loop.working": (
        "The correlation of distances with the data's is {tsne_pca} for t-SNE and {umap_pca} for "
        "UMAP from PCA's start, and {tsne_random} and {umap_random} from a random one."
    ),
    "pane.tsne_random": "t-SNE, from a random start",
    "pane.tsne_pca": "t-SNE, from PCA's start",
    "pane.umap_random": "UMAP, from a random start",
    "pane.umap_pca": "UMAP, from PCA's start",
}

_FAMILIES = {"": _BY_HAND | _MAPS | _UMAP, "slip.": _SLIPS, "code.": _CODE}
ENGLISH: Templates = {
    "course.choose": "Choose one of the answers.",
    "course.no_number": "Type a number, such as 0.25.",
    **{
        f"course.{family}{name}": text
        for family, texts in _FAMILIES.items()
        for name, text in texts.items()
    },
}
