"""Logs that only a replay exposes."""

from .cases import before_end, damage
from .letters import with_a_mail_forged


def false_result(cause):
    return damage("replay", cause, formats=(2,))


@false_result('its data.seat is "russia", but the rules give "prussia"')
def a_report_that_ignores_its_roll(log):
    log.one("Won")["data"]["seat"] = "russia"
    return log.one("Won")


@false_result("its modifiers")
def a_modifier_that_the_rules_do_not_give(log):
    log.one("roll", purpose="Battle at Ulm")["modifiers"] = [["luck", 2]]
    return log.one("roll", purpose="Battle at Ulm")


@false_result("the rules throw 1d6")
def a_roll_with_more_dice(log):
    (roll := log.all("roll", purpose="Spy")[-1])["faces"].append(1)
    log.throw_again()
    return roll


@false_result("but the rules give the event Won")
def an_event_left_out(log):
    log.drop(log.one("Won"))
    return log.one("roll", purpose="Spy")


@false_result("this is the event Won, but the rules give")
def an_event_added(log):
    return log.insert(log.one("Finished"), log.one("Won"))


@false_result("belongs to none of their steps")
def a_result_announced_by_the_judge(log):
    return before_end(log, log.one("Won") | {"step": 0})


@false_result("no rules have been set up")
def a_result_in_an_agenda_that_there_is_not(log):
    return before_end(log, log.one("Won") | {"agenda": 9})


@false_result("but the rules give the event Spied")
def a_hidden_roll_burnt_within_a_run(log):
    spied = log.all("Spied")[-1]
    burnt = log.insert(spied, log.all("roll", purpose="Spy")[-1], spied["to"])
    log.throw_again()
    return burnt


@false_result("its to is")
def a_hidden_roll_thrown_with_another_audiences_dice(log):
    (roll := log.all("roll", purpose="Spy")[-1])["to"] = ["britain", "russia"]
    log.throw_again()
    return roll


@false_result('another order in the place of "declare war on W')
def an_order_that_runs_as_another(log):
    log.one("counted", seat="prussia")["orders"][0]["target"] = "britain"
    return log.one("closed")


@false_result("not the ones that it sealed")
def an_order_that_is_not_given_to_the_rules(log):
    log.one("counted", seat="prussia")["orders"].pop()
    return log.one("closed")


@false_result("You cannot declare war on yourself")
def an_order_that_the_rules_refuse(log):
    closed = with_a_mail_forged(log, "russia", lambda orders: orders[0].update(text="declare war on Russia"))
    counted = log.one("counted", seat="russia")
    counted["orders"][0] |= {"target": "russia", "echo": "declare war on Russia", "seal": counted["seals"][0]}
    return closed


def said_to_come_by(how, cause):
    def change(log):
        log.one("closed")["how"]["russia"] = how
        return log.one("closed")

    change.__name__ = f"an answer whose how is {how}"
    false_result(cause)(change)


said_to_come_by("fallback", "not the rules' default")
said_to_come_by("unasked", "not the one that the rules give unasked")
said_to_come_by("computer", "cannot have come by")


@false_result("no ruling that was published")
def a_position_adjusted_in_silence(log):
    return before_end(log, {"kind": "ruled", "act": "adjust", "path": "points.britain", "value": "0"})


@false_result("replaces the position")
def a_position_replaced(log):
    return before_end(log, {"kind": "position", "ruleset": "skirmish", "held": [], "save": {}}, [])


@false_result("no public change of release")
def a_release_named_again(log):
    return before_end(log, log.one("release"))


@false_result("no release has been named")
def no_release_named(log):
    log.drop(log.one("release"))
    return log.one("TurnBegan")


@false_result("its setting months is not the one that was announced")
def other_settings_than_were_announced(log):
    log.one("GameBegan")["data"]["settings"]["months"] = "2"
    return log.one("setup")


@false_result("cannot be given in this way")
def an_answer_given_as_a_standing_order(log):
    given = {"kind": "given", "seat": "russia", "standing": log.one("counted", seat="russia")["orders"]}
    return before_end(log, given, ["russia"])
