"""At home: who plays at this table, their levels, and what their games come to."""

from kiosk.family.deleting import Belongings, belongings, delete_member, delete_namesakes, delete_the_family
from kiosk.family.family import Family, family_at
from kiosk.family.members import Learner, Member
from kiosk.family.tally import LongestWar, Rivals, Tally, tally

__all__ = [
    "Belongings",
    "Family",
    "Learner",
    "LongestWar",
    "Member",
    "Rivals",
    "Tally",
    "belongings",
    "delete_member",
    "delete_namesakes",
    "delete_the_family",
    "family_at",
    "tally",
]
