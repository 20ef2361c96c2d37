"""The bulk reader against pydelphin."""

import random
import re
import warnings

import pytest
from delphin import dmrs
from delphin.codecs import simplemrs

from sqlpipe.readers.delphin.bulk import bulk_graph
from sqlpipe.readers.delphin.repairs import repaired
from tests.readers.delphin.examples import CARS, ITEMS, mrs_of
from tests.readers.delphin.reading import read_text
from tests.readers.delphin.writers import old_indented_mrs, profile_items

VARIABLE = re.compile(r"(?<= )[hxeiu]\d+(?=\s)")


def agrees(mrs):
    """Whether the bulk reader takes the graph; if so, it must give what pydelphin gives."""
    graph = bulk_graph(mrs)
    if graph is None:
        return False
    with warnings.catch_warnings(action="ignore"):
        expected = dmrs.from_mrs(simplemrs.decode(repaired(mrs)))
    properties = [dict(pair.split("=") for pair in listed.split("|")) if listed else {} for listed in graph.features]
    spans = [[-1 if end is None else end for end in ends] for ends in (graph.starts, graph.ends)]
    nodes = list(zip(graph.ids, graph.predicates, graph.cargs, graph.sorts, properties, *spans, strict=True))
    assert nodes == [(n.id, n.predicate, n.carg, n.type, n.properties, n.cfrom, n.cto) for n in expected.nodes], mrs
    assert graph.links == [(link.start, link.role, link.post, link.end) for link in expected.links], mrs
    assert graph.top == expected.top, mrs
    return True


def change_variable(mrs, rng):
    found = list(VARIABLE.finditer(mrs))
    old = rng.choice(found)
    alike = [other for other in found if other[0][0] == old[0][0]]
    return mrs[: old.start()] + rng.choice(alike if rng.random() < 0.8 else found)[0] + mrs[old.end() :]


def merge_labels(mrs, rng):
    labels = re.findall(r"LBL: (h\d+)", mrs)
    return re.sub(rf"\b{rng.choice(labels)}\b", rng.choice(labels), mrs)


def change_token(mrs, rng):
    tokens = mrs.split(" ")
    at = rng.randrange(len(tokens))
    tokens[at : at + 1] = rng.choice([[], [tokens[at]] * 2, [rng.choice(tokens)], [tokens[at].swapcase()]])
    return " ".join(tokens)


def change_character(mrs, rng):
    at = rng.randrange(len(mrs))
    return mrs[:at] + rng.choice(["", *"[]<>:\"'\\_ \n\t\xa0x1é"]) + mrs[at + rng.randrange(2) :]


def check_mutations(graphs, mutate, rounds):
    rng = random.Random(mutate.__name__)
    taken = 0
    for _ in range(rounds):
        mrs = rng.choice(graphs)
        for _ in range(rng.choice([1, 1, 2, 4])):
            mrs = mutate(mrs, rng)
        taken += agrees(mrs)
    assert taken > rounds / 20


mutations = pytest.mark.parametrize("mutate", [change_variable, merge_labels, change_token, change_character])


@pytest.mark.parametrize("name", ["mrs", "esd", "csli", *(f"ws{number}" for number in range(201, 213))])
def test_redwoods(data, name):
    items = profile_items(data / "redwoods" / name)
    assert sum(agrees(item.mrs) for item in items) > 0.97 * len(items)


@pytest.mark.parametrize("folder", ["redwoods/mrs", "samples/profile_jacy_mrs"])
def test_old_indented_layout(data, folder):
    items = profile_items(data / folder)
    assert sum(agrees(old_indented_mrs(item)) for item in items) > 0.9 * len(items)


@pytest.fixture(scope="module")
def gold_graphs(data):
    items = profile_items(data / "redwoods/ws201") + profile_items(data / "redwoods/esd")
    return [item.mrs for item in items if len(item.mrs) < 2000]


@mutations
def test_mutated_redwoods(gold_graphs, mutate):
    check_mutations(gold_graphs, mutate, 1000)


@mutations
def test_mutated_examples(mutate):
    check_mutations([item.mrs for item in ITEMS] + [old_indented_mrs(item) for item in ITEMS], mutate, 1000)


@pytest.mark.parametrize("head", ["", "ARG0: x9 ARG0: x1 "], ids=["bulk", "pydelphin"])
@pytest.mark.parametrize(
    ("written", "carg", "predicate", "constant"),
    [
        ("_phone_number/NN_u_unknown", "", "_phone_number/nn_u_unknown", None),
        ("_a]<b>/c/NN_u_unknown", "", "_a]<b>/c/nn_u_unknown", None),
        ("_a\xa0b_n_1", "", "_a\xa0b_n_1", None),
        ("named_rel", 'CARG: "NP\\S""', "named", 'NP\\S"'),
        ("named_rel", "CARG: *TOP*", "named", "*TOP*"),
        ("named", 'CARG: "a \\"b\\" [c]"', "named", 'a "b" [c]'),
    ],
)
def test_what_trips_pydelphin(head, written, carg, predicate, constant):
    loaded = read_text("simplemrs", mrs_of(f"{written}<0:28>\n LBL: h1 {head or 'ARG0: x1 '}{carg}"))
    (sentence,) = loaded.sentences
    assert (sentence.nodes[10000].predicate, sentence.nodes[10000].carg) == (predicate, constant)
    assert sentence.spans[10000] == (0, 28)
    assert loaded.slow_graphs == 1 or not head


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("mrs", "links"),
    [
        (mrs_of("_a_v_1 LBL: h1 ARG1: h2", hcons="h2 qeq h9"), []),
        (mrs_of("_pay_v_1 LBL: h1 ARG0: e1", "_pre-_a_ante LBL: h1 ARG0: e1 ARG1: e1"), [(10001, "ARG1", "EQ", 10001)]),
        (
            mrs_of("_a_v_1 LBL: h0 ARG0: e1 ARG1: e2", "_b_v_1 LBL: h0 ARG0: e2 ARG1: e1"),
            [(10000, "ARG1", "EQ", 10001), (10001, "ARG1", "EQ", 10000)],
        ),
    ],
    ids=["warnings", "shared ARG0", "top scope with no head"],
)
def test_odd_graphs_are_kept(mrs, links):
    loaded = read_text("simplemrs", f"{CARS.mrs}\n{mrs}")
    assert (loaded.sentences[1].links, loaded.sentences[1].top, loaded.rejects) == (links, None, [])
