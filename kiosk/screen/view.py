"""Everything that a page needs to draw the table, sent whole whenever any of it changes."""

from typing import Literal

from calibration.places import Point, stack_places
from kiosk.screen.aiming import camera_trouble
from kiosk.screen.by_ear import ByEar, by_ear
from kiosk.screen.changes import ChangeView, change_view
from kiosk.screen.complaints import complaints
from kiosk.screen.context import Context
from kiosk.screen.game_view import FlipView, GameView, flip_view, game_view
from kiosk.screen.in_class import TeacherView, teacher_view
from kiosk.screen.latest import Item, Published
from kiosk.screen.little_ones import PICTURED_RULES, is_for_little_ones
from kiosk.screen.models import Line, Seat, Sent, Shown
from kiosk.screen.narrator import Narrator, line
from kiosk.screen.own_language import languages_at
from kiosk.screen.remedies import RemedyView, remedy_view
from kiosk.screen.screens import About, Menu, ScreenName, menus_of, screen_of
from kiosk.screen.taps import needs_cards
from kiosk.screen.titles import levels_of, title_of
from kiosk.screen.words import COMPLAINTS, CUES, WHAT_IS_WRONG
from kiosk.station import Agree, Camera, NoCamera, PageCamera, Source, State
from kiosk.station.commands import Complaint
from kiosk.station.lesson import STEPS, Lesson, StepName
from kiosk.station.state import Sight, Stage
from kiosk.web.readers import Said, reader
from referee.cards import Card
from referee.quizzing.levels import Level
from referee.rules import Rules
from referee.rulings import Trick, War
from referee.text.agreement import unused_ranks
from referee.text.mascots import default_names, seat_names
from referee.text.phrases import PHRASES
from vision.cameras import stream
from vision.language import Language
from vision.zones import Zone


class Told(Line):
    number: int
    sound: Literal["trick", "war", "question", "win", "time-up"] | None
    routine: bool
    caption: Said
    """The text, less what the working shows already."""


class PreferencesView(Sent):
    volume: int
    voice: Literal["everything", "wars", "off"]
    count_in: bool
    guess_first: bool
    casino: bool
    pin: bool


class TableView(Shown):
    arranged: bool
    has_places: bool
    zones: tuple[Zone, ...]
    stacks: tuple[Point, ...]
    language: Language
    taught: list[str]
    sight: Sight
    moved: bool


CameraKind = Literal["computer", "page", "phone", "film", "none"]
"""A `page` is a browser's camera on this computer, and a `phone` one on a paired device."""


class CameraView(Shown):
    kind: CameraKind
    stream: bool = False
    """The computer gets its pictures from a camera app."""
    aside: CameraKind | None = None
    """What the next game will use, while this one is played by taps."""
    is_back: bool = False
    """That camera gives a picture."""
    trouble: Said | None = None
    """Why the camera in use cannot see."""
    sender: str | None = None
    """Which page it is, once one has sent a picture."""


class RecordingView(Shown):
    on: bool
    text: Said


class Again(Shown):
    seats: list[Seat]
    title: Said


class Agreement(Shown):
    title: Said
    clauses: list[Line]
    pictured: list[Line]
    """For little ones, three rules to show and to say in place of the clauses."""
    cards_only: bool
    """With no camera, a flip is given by its cards and not by its winner."""
    take_out: list[str]
    """The ranks that the first clause takes out of the deck, if it does."""
    levels: dict[int, Level]
    """By seat, how each person will be asked. Empty if the rules say that for all."""


class LessonView(Shown):
    name: StepName
    line: Line
    place: int
    steps: int
    texts: list[Said]
    flips: int
    done: int
    played: FlipView | None
    """The flip that the caption is about."""


class ComplaintView(Shown):
    name: Complaint
    line: Line


class ArgumentView(Shown):
    ask: Line
    complaints: list[ComplaintView]
    chosen: Complaint | None


class View(Shown):
    screen: ScreenName
    menus: tuple[Menu, ...]
    about: About
    stage: Stage
    sitting: int
    paused: bool
    """Cards that land now would count, but for a pause."""
    film: bool
    camera: CameraView
    board: bool
    table_number: int | None
    muted: bool
    top_it: bool
    locale: str
    """Of this view's words."""
    locales: dict[int, str]
    """What the person at each seat reads."""
    teacher: TeacherView
    phones: bool
    computer_speaks: bool
    """A page is showing there, and its browser lets it make a sound."""
    classroom: bool
    """The start page has opened one, which closes with the table."""
    recording: RecordingView | None
    notices: list[Said]
    preferences: PreferencesView
    table: TableView
    seats: list[Seat]
    again: Again | None
    agreement: Agreement | None
    game: GameView | None
    change: ChangeView | None
    argument: ArgumentView | None
    remedy: RemedyView | None
    lesson: LessonView | None
    lines: list[Told]
    count_in: Line
    by_ear: ByEar | None
    cut_off: Line
    """For a camera's page to say when it cannot reach the table."""


def view(context: Context, published: Published | None = None) -> View:
    state, items = published or context.news.latest
    station, again = context.station, context.again
    agreed = state.agreed or Agree(Rules(players=max(2, len(state.zones))))
    narrator = Narrator(agreed)
    game = game_view(state, narrator.wording)
    return View(
        screen=screen_of(state),
        menus=menus_of(state, has_a_family=context.family is not None),
        about=About.of(state),
        stage=state.stage,
        sitting=state.sitting,
        paused=state.snapshot is not None and not (state.in_play or state.over),
        film=not station.source.live,
        camera=_camera(station.source, state),
        board=context.board(),
        table_number=state.table_number,
        muted=state.muted,
        top_it=state.top_it,
        locale=reader().code,
        locales=languages_at(state, reader().code),
        teacher=teacher_view(state),
        computer_speaks=context.voices > 0,
        phones=context.phones.are_let_in or context.paired.are_let_in,
        classroom=bool(context.classroom and context.classroom.is_open),
        recording=RecordingView(**state.recording._asdict()) if state.recording else None,
        notices=station.journal.notices,
        preferences=PreferencesView(**context.preferences.public()),
        table=_table(context, state),
        seats=seats(agreed),
        again=Again(seats=seats(again), title=title_of(again)) if again else None,
        agreement=_agreement(agreed, narrator) if state.stage == "agreed" else None,
        game=game,
        change=change_view(state, narrator.wording),
        argument=_argument(state, agreed.rules) if state.argument else None,
        remedy=remedy_view(state, narrator),
        lesson=_lesson(state.lesson, items) if state.lesson else None,
        lines=[Told(**narrator.tell(item)) for item in items],
        cut_off=Line(**line(PHRASES["blind.offline"])),
        count_in=Line(**line(CUES["count-in"])),
        by_ear=by_ear(state, game, narrator.wording, again=again is not None),
    )


def seats(agreed: Agree) -> list[Seat]:
    defaults = default_names(agreed.rules)
    return [
        Seat(name=name, mascot=mascot.lower())
        for name, mascot in zip(seat_names(agreed.rules, agreed.names), defaults, strict=True)
    ]


def camera_view(source: Source) -> CameraView:
    if isinstance(source, PageCamera):
        return CameraView(kind="phone" if source.remote else "page", sender=source.sender)
    if isinstance(source, Camera):
        return CameraView(kind="computer", stream=stream.is_named(source.name))
    return CameraView(kind="none" if isinstance(source, NoCamera) else "computer" if source.live else "film")


def _camera(source: Source, state: State) -> CameraView:
    camera = camera_view(source)
    if state.camera_aside:
        return CameraView(kind="none", sender=camera.sender, aside=camera.kind, is_back=state.camera_is_back)
    return camera.model_copy(update={"trouble": camera_trouble(source, state)})


def _table(context: Context, state: State) -> TableView:
    set_up = context.station.set_up
    profile = set_up.profile
    return TableView(
        arranged=set_up.is_done or not context.station.source.live,
        has_places=bool(profile.zones),
        zones=state.zones,
        stacks=(profile.stacks if profile.zones == state.zones else ()) or stack_places(state.zones),
        language=profile.language,
        taught=list(dict.fromkeys(str(example.card) for example in set_up.taught)),
        sight=state.sight,
        moved=state.moved,
    )


def _agreement(agreed: Agree, narrator: Narrator) -> Agreement:
    rules = agreed.rules
    return Agreement(
        title=title_of(agreed),
        levels=levels_of(agreed),
        clauses=[Line(**clause) for clause in narrator.agreement()],
        pictured=[Line(**line(text)) for text in PICTURED_RULES if is_for_little_ones(rules)],
        cards_only=needs_cards(rules),
        take_out=[str(Card(rank)) for rank in unused_ranks(rules) if rules.kind.is_maths],
    )


def _argument(state: State, rules: Rules) -> ArgumentView:
    offered = [ComplaintView(name=name, line=Line(**line(COMPLAINTS[name]))) for name in complaints(rules)]
    return ArgumentView(ask=Line(**line(WHAT_IS_WRONG)), complaints=offered, chosen=state.complaint)


def _lesson(lesson: Lesson, items: tuple[Item, ...]) -> LessonView:
    step = lesson.step
    ruling = next((item.news for item in reversed(items) if isinstance(item.news, Trick | War)), None)
    return LessonView(
        name=step.name,
        line=Line(**line(step.text)),
        place=lesson.place,
        steps=len(STEPS),
        texts=[other.text for other in STEPS],
        flips=step.times if step.waits_for else 0,
        done=lesson.done,
        played=flip_view(ruling, Rules(), Rules().seats) if ruling else None,
    )
