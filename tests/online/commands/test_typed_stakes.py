from tests.support.world import World


def test_a_thing_keeps_its_total_through_a_game_for_nothing():
    world = World()
    ann, _ = world.seat("Bob", stake="a sweet")
    assert world.play_out(ann)
    assert ann.do("configure", stake="none") is None
    assert ann.table["plan"]["stake"] is None
    assert ann.do("configure", stake="2 Sweets") is None
    assert ann.table["plan"]["stake"] == {"amount": 2, "unit": {"name": "sweet", "digits": 0, "money": False}}
