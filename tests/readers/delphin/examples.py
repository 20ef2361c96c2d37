"""Small graphs made up for the tests."""

from tests.readers.delphin.writers import Item

CARS = Item(
    "10",
    "The red cars stopped.",
    "[ LTOP: h0 INDEX: e2 [ e SF: prop TENSE: past PERF: - ] RELS: < "
    "[ _the_q<0:3> LBL: h4 ARG0: x3 [ x PERS: 3 NUM: pl IND: + ] RSTR: h5 BODY: h6 ] "
    "[ _red_a_1<4:7> LBL: h7 ARG0: e8 [ e TENSE: untensed ] ARG1: x3 ] [ _car_n_1<8:12> LBL: h7 ARG0: x3 ] "
    "[ _stop_v_1<13:21> LBL: h1 ARG0: e2 ARG1: x3 ] > HCONS: < h0 qeq h1 h5 qeq h7 > ICONS: < > ]",
)
KIM = Item(
    "20",
    '⌊>Kim>⌋ probably "blorked" quickly.',
    "[ LTOP: h0 INDEX: e2 [ e TENSE: past ] RELS: < [ proper_q<2:5> LBL: h4 ARG0: x3 [ x NUM: sg ] RSTR: h5 BODY: h6 ] "
    '[ named<2:5> LBL: h7 CARG: "⌊>Kim>⌋" ARG0: x3 ] [ _probable_a_1<8:16> LBL: h1 ARG0: i9 ARG1: h10 ] '
    "[ _blorked/VBD_u_unknown<17:26> LBL: h11 ARG0: e2 ARG1: x3 ] [ _quick_a_1<27:34> LBL: h11 ARG0: e12 ARG1: e2 ] > "
    "HCONS: < h0 qeq h1 h5 qeq h7 h10 qeq h11 > ]",
)
RAIN = Item(
    "30",
    "It rains & hails.",
    "[ TOP: h0 INDEX: e2 RELS: < [ _rain_v_1<3:8> LBL: h1 ARG0: e4 [ e TENSE: pres ] ] "
    "[ _hail_v_1<11:16> LBL: h1 ARG0: u5 ] > HCONS: < h0 qeq h1 > ]",
)
ITEMS = [CARS, KIM, RAIN]


def mrs_of(*predications, hcons=""):
    return f"[ LTOP: h0 RELS: < {' '.join(f'[ {p} ]' for p in predications)} > HCONS: < {hcons} > ]"
