import chronodeck
from chronodeck import lab
from chronodeck.game.commands import drafts
from chronodeck.lab.runner import drafters
from chronodeck.progression.dice import Dice
from chronodeck.progression.run_loop import TakeCard


def test_the_lab_and_the_game_play_a_seed_alike(drafter):
    world, draft = drafter.game.pack.world, drafter.begin().draft
    for won in (1, 2, 3):
        held = drafter.win(won).draft
        answer = drafters.by_grade(drafters.Offer(world, tuple(held.deck), held.offer, won, None))
        drafter.move(drafts.TakeCard(skill=answer.skill, slot=answer.slot))
    ended = drafter.win(4).draft
    simulated = drafters.play_draft(world, drafters.by_grade, draft.seed)
    assert simulated == (True, 4, ended.turns, tuple(ended.deck))


def test_only_simulation_sees_that_the_highest_grade_is_a_dud(write_pack):
    pack = chronodeck.load_pack(
        write_pack(
            skills="id,name,type,grade,damage_percent\n1,Tap,attack,D,10\n"
            "2,Axe,attack,C,5000\n3,Wand,attack,B,1\n4,Reed,attack,B,1\n",
            monsters="id,name,type,level,hp,attack,dungeon\n"
            "1,Rat,common,1,1,0,Cave\n2,Bear,boss,1,900,20,Cave\n",
            dungeons="id,name\n1,Cave\n",
            pack="key,value\ndraft_deck,1x10\n",
            draft="dungeon,level,boss,offers\nCave,1,,C/B\nCave,,yes,\n",
            aims="figure,at_least\ndraft_grade,50%\ndraft_simulation,50%\n",
        )
    )
    data = lab.audit(pack, parts=["draft"], effort=0.01, seed=1, workers=lab.Workers(count=1)).data
    _, grade, simulation = data["draft"]
    assert (grade["win_rate"], grade["defeats"]) == (0, [0, 10])
    assert simulation["win_rate"] == 1
    assert [aim["met"] for aim in data["aims"]] == [False, True]


def test_a_random_drafter_uses_every_card_and_slot(draft_pack):
    offer = drafters.Offer(draft_pack.world, (1,) * 10, (3, 4, 5), 1, Dice(1, 1))
    answers = [drafters.at_random(offer) for _ in range(400)]
    assert all(TakeCard(card, slot) in answers for card in (3, 4, 5) for slot in range(10))
