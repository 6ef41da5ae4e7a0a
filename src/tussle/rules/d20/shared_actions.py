"""The actions that 3.5 and Pathfinder share, in the order in which they are listed."""

from tussle.engine.edition import ActionRule
from tussle.rules.d20.actions import (
    aid_another,
    attack,
    charge,
    coup_de_grace,
    disarm,
    doors,
    draw,
    drop,
    five_foot_step,
    full_attack,
    move,
    pick_up,
    prone,
    run,
    total_defence,
    trip,
    withdraw,
)
from tussle.rules.d20.actions.bind import Bind
from tussle.rules.d20.actions.break_free import BreakFree, CutFree
from tussle.rules.d20.actions.burn_web import BurnWeb
from tussle.rules.d20.actions.cast import Cast
from tussle.rules.d20.actions.delay import Delay, StepIn
from tussle.rules.d20.actions.direct import Direct
from tussle.rules.d20.actions.end_turn import EndTurn
from tussle.rules.d20.actions.find_traps import FindTraps
from tussle.rules.d20.actions.first_aid import PutOut, Staunch
from tussle.rules.d20.actions.giving_up import GetAway, Yield
from tussle.rules.d20.actions.nets import FoldNet, HoldRope
from tussle.rules.d20.actions.ready import ActReadied, Ready
from tussle.rules.d20.actions.search import Search
from tussle.rules.d20.actions.throw_gear import ThrowGear
from tussle.rules.d20.actions.wade import Wade
from tussle.rules.d20.feature_rule import load_rules
from tussle.rules.d20.rulings.awareness import SetAlias, SetAwareness, SetNoticed
from tussle.rules.d20.rulings.combatants import Dismiss, EditCreature, Join, Place, Summon
from tussle.rules.d20.rulings.conditions import (
    AddCondition,
    AddRemark,
    ApplyEffect,
    RemoveCondition,
    RemoveEffect,
)
from tussle.rules.d20.rulings.declare import Declare
from tussle.rules.d20.rulings.scene import (
    ChangeScene,
    ChangeSettings,
    EndFight,
    SetDistance,
    SwingDoor,
)
from tussle.rules.d20.rulings.timing import RollAhead, Schedule, Unschedule
from tussle.rules.d20.rulings.wounds import CallForSave, DealDamage, Heal, SetNumber

# Nothing names these modules: they declare their own steps and features.
load_rules("tussle.rules.d20.harm")
load_rules("tussle.rules.d20.opening")
load_rules("tussle.rules.d20.features")


def shared_actions() -> list[ActionRule]:
    return [
        attack.AttackAction(),
        full_attack.FullAttackAction(),
        charge.Charge(),
        trip.Trip(),
        disarm.Disarm(),
        coup_de_grace.CoupDeGrace(),
        Cast(),
        BreakFree(),
        CutFree(),
        Wade(),
        BurnWeb(),
        HoldRope(),
        FoldNet(),
        FindTraps(),
        Direct(),
        ThrowGear(),
        Bind(),
        total_defence.TotalDefence(),
        aid_another.AidAnother(),
        Staunch(),
        PutOut(),
        move.Move(),
        five_foot_step.FiveFootStep(),
        withdraw.Withdraw(),
        run.Run(),
        prone.StandUp(),
        prone.DropProne(),
        draw.Draw(),
        drop.Drop(),
        pick_up.PickUp(),
        *start_actions(),
        Yield(),
        GetAway(),
        EndTurn(),
        *all_rulings(),
    ]


def all_rulings() -> list[ActionRule]:
    return [
        Declare(),
        DealDamage(),
        Heal(),
        CallForSave(),
        ApplyEffect(),
        RemoveEffect(),
        AddCondition(),
        AddRemark(),
        RemoveCondition(),
        SetNumber(),
        EditCreature(),
        Place(),
        Dismiss(),
        ChangeScene(),
        ChangeSettings(),
        EndFight(),
        Summon(),
    ]


def start_actions() -> list[ActionRule]:
    return [
        Ready(),
        ActReadied(),
        Delay(),
        StepIn(),
        Search(),
        doors.OpenDoor(),
        doors.CloseDoor(),
        SetAwareness(),
        SetNoticed(),
        SetAlias(),
        SetDistance(),
        Join(),
        SwingDoor(),
        Schedule(),
        Unschedule(),
        RollAhead(),
    ]
