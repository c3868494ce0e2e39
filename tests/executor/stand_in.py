"""A stand-in for the game: an X window that takes real clicks and drags, plays them in the simulator, and logs them."""

import itertools
import select
from datetime import datetime

import cv2
import msgspec
import mss
import numpy as np
from hearthstone.enums import CardType, GameTag
from msgspec.structs import replace
from Xlib import XK, X, display
from Xlib.ext import xtest

from daemon.demo import SEAT
from daemon.demo.client import Client, leaderboard
from daemon.demo.match import _with_totals
from daemon.demo.power_log import PLAYER
from sim import Action, Spot, catalog, default_rules
from tests.executor import painting as at

_matches = itertools.count(1)


def facts(card):
    return catalog()[card.card]


def logged_view(view):
    return _with_totals(view, default_rules().at(view.patch))


def nearest(xs, x, reach):
    return min((i for i in range(len(xs)) if abs(xs[i] - x) < reach), key=lambda i: abs(xs[i] - x), default=None)


def near(point, centre):
    return abs(point[0] - centre[0]) < 0.028 and abs(point[1] - centre[1]) < 0.04


class Desktop:
    """The game's window, another beside it, and the player's keyboard."""

    def __init__(self, screen):
        self.server = display.Display(screen)
        self.game, self.other = (self._window(title) for title in ("Hearthstone", "Hearthstone Deck Tracker"))
        self.other.configure(x=0, y=0, width=20, height=20)
        self._pen = self.game.create_gc()

    def _window(self, title):
        listening = X.ButtonPressMask | X.ButtonReleaseMask
        window = self.server.screen().root.create_window(0, 0, 9, 9, 0, X.CopyFromParent, event_mask=listening)
        window.set_wm_name(title)
        window.map()
        return window

    def place(self, x, y, width, height):
        self.size = width, height
        self.game.configure(x=x, y=y, width=width, height=height)
        self.server.sync()

    def focus(self, window):
        window.set_input_focus(X.RevertToNone, X.CurrentTime)
        self.server.sync()

    @property
    def focused(self):
        return self.server.get_input_focus().focus

    @property
    def pointer(self):
        at = self.game.query_pointer()
        return at.root_x, at.root_y

    def draw(self, picture):
        """As the background, which X repaints by itself."""
        pixels, (width, height) = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA), self.size
        pixmap = self.game.create_pixmap(width, height, 24)
        for top in range(0, height, 12):
            strip = pixels[top : top + 12]
            pixmap.put_image(self._pen, 0, top, width, len(strip), X.ZPixmap, 24, 0, strip.tobytes())
        self.game.change_attributes(background_pixmap=pixmap)
        self.game.clear_area()
        pixmap.free()
        self.server.sync()

    def key(self, name, events=(X.KeyPress, X.KeyRelease)):
        for event in events:
            xtest.fake_input(self.server, event, self.server.keysym_to_keycode(XK.string_to_keysym(name)))
        self.server.sync()

    def buttons(self):
        if not self.server.pending_events():
            select.select([self.server], [], [], 0.01)
        events = [self.server.next_event() for _ in range(self.server.pending_events())]
        return [event for event in events if event.type in (X.ButtonPress, X.ButtonRelease)]

    @property
    def button_down(self):
        return bool(self.game.query_pointer().mask & X.Button1Mask)

    @property
    def overlay(self):
        windows = self.server.screen().root.query_tree().children
        shown = [w for w in windows if w.get_attributes().map_state == X.IsViewable]
        shown = [w.get_full_text_property(self.server.get_atom("_NET_WM_NAME")) for w in shown]
        titles = [name.removeprefix("Tapster: ") for name in shown if name and name.startswith("Tapster: ")]
        return [part for title in titles for part in title.split(" | ")]

    def screenshot(self):
        """The game's window as the player sees it, with whatever lies over it."""
        at = self.game.get_geometry()
        with mss.MSS(display=self.server.get_display_name()) as screen:
            shot = screen.grab({"left": at.x, "top": at.y, "width": at.width, "height": at.height})
        return cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR)

    def point(self, x, y):
        """Move the pointer to a pixel of the game's window."""
        self.game.warp_pointer(x, y)
        self.server.sync()

    def drag(self, start, end):
        """With the real pointer, so that it lands on whichever window takes input there."""
        for place, event in ((start, X.ButtonPress), (end, X.ButtonRelease)):
            self.point(*place)
            xtest.fake_input(self.server, event, 1)
        self.server.sync()


class StandIn:
    def __init__(self, desktop, log, advice_file):
        self.desktop, self._log, self._advice_file = desktop, log, advice_file
        # For a person who looks on: names and stats on the cards. They would mislead the reading of the screen.
        self.captions = False

    def begin(self, game, script):
        """A new match in the log, from wherever `game` stands. `script` gives the move to advise in each View."""
        self.game, self.script, self.client = game, script, Client(SEAT, next(_matches), datetime.now())
        self.made, self.presses = [], 0
        # What a test may plant: something to do as the button goes down, and another reading of the move.
        self.on_press, self.misread = None, lambda action: action
        self._open()

    def _open(self):
        self.view, self._pending, self._selected = self.game.view(SEAT), None, None
        if self.view.phase == "over":
            self.client.end_match(self.view)
        else:
            self.client.open_decision(logged_view(self.view))
            self.advised = self.script(self.game, self.view)
            partial = self._advice_file.with_suffix(".new")
            partial.write_bytes(msgspec.json.encode(self.advised))
            partial.replace(self._advice_file)
            self.paint()
        self.write()

    def write(self):
        with self._log.open("ab") as file:
            file.write(self.client.log.take(1))

    def paint(self, **planted):
        view = self.view
        shown = {"shop": len(view.shop), "board": len(view.us.board), "held": len(view.us.hand)}
        if view.choice:
            shown |= {"offered": len(view.choice.cards), "kind": view.choice.kind}
        self._canvas = at.paint(*self.desktop.size, **shown | planted)
        if self.captions and not planted:
            self._caption(view.shop, view.us.board)
        self.desktop.draw(self._canvas.picture)

    @property
    def picture(self):
        return self._canvas.picture

    def _caption(self, upper, lower):
        view, canvas = self.view, self._canvas
        rows = [(upper, at.row(len(upper)), at.SHOP_Y), (lower, at.row(len(lower)), at.BOARD_Y)]
        if view.choice:
            rows = [(view.choice.cards, at.offer(len(view.choice.cards), view.choice.kind), 0.39)]
        for cards, xs, y in [*rows, (view.us.hand, at.hand(len(view.us.hand)), at.HAND_Y - 0.015)]:
            for card, x in zip(cards, xs, strict=True):
                canvas.face(x, y, facts(card).name, card.attack, card.health)
        for name, (x, y) in at.BUTTONS.items() if upper is view.shop and not view.choice else ():
            canvas.caption(x, y + 0.035, name.title())
        if view.us.hero and not view.choice:
            canvas.face(0.5, 0.765, catalog().name(view.us.hero))
        canvas.caption(0.76, 0.925, f"Turn_{view.turn},_tier_{view.us.tier},_{view.gold}_gold", 0.5)
        heroes = {rival.seat: rival.hero for rival in view.rivals} | {view.seat: view.us.hero}
        for seat, rank in leaderboard(view).items() if view.turn else ():
            canvas.patch(x := at.leader(rank)[0], y := at.leader(rank)[1], 0.058, 0.076, at.OAK)
            canvas.caption(x, y - 0.01, catalog().name(heroes[seat]))

    def set_clock(self, seconds):
        self.client.log.set(PLAYER, {"TIMEOUT": seconds})
        self.write()

    def run_out_the_clock(self, watch=None):
        """`watch` is called while the fight is shown."""
        self.game.step(SEAT, Action(kind="end_turn"))
        self.game.bots_until(SEAT)
        if fight := self.game.last_fight(SEAT):
            self.client.begin_fight(fight.scene, fight.opponent)
            if watch:
                upper, lower = fight.scene.them.board, fight.scene.us.board
                self._canvas = at.paint(*self.desktop.size, shop=len(upper), board=len(lower), fight=True)
                self._caption(upper, lower)
                self.desktop.draw(self._canvas.picture)
                self.write()
                watch()
            self.client.end_fight(fight.result, fight.damage)
        self._open()

    def take_input(self):
        for event in self.desktop.buttons():
            assert event.window == self.desktop.game, "a click reached another window"
            point = self._canvas.share(event.event_x, event.event_y)
            if event.type == X.ButtonPress:
                self._down, self.presses = point, self.presses + 1
                if self.on_press:
                    self.on_press()
            elif action := self._click(point) if near(point, self._down) else self._drag(self._down, point):
                self._offer(action)

    def _card_at(self, point):
        """While a played card waits for its target, it has left the hand, and a minion stands on the board."""
        us, pending = self.view.us, self._pending
        rows = {"shop": list(range(len(self.view.shop))), "board": list(range(len(us.board)))}
        rows["hand"] = [
            i for i in range(len(us.hand)) if not (pending and (pending.kind, pending.index) == ("play", i))
        ]
        if pending and pending.position is not None:
            rows["board"].insert(pending.position, None)
        for zone, y, spread in (
            ("shop", at.SHOP_Y, at.row),
            ("board", at.BOARD_Y, at.row),
            ("hand", at.HAND_Y, at.hand),
        ):
            place = nearest(spread(len(rows[zone])), point[0], 0.04)
            if abs(point[1] - y) < 0.075 and place is not None and rows[zone][place] is not None:
                return Spot(zone=zone, index=rows[zone][place])
        return None

    def _click(self, point):
        view, pending, card = self.view, self._pending, self._card_at(point)
        if view.choice:
            return self._choose(point, view.choice)
        if pending and self._lacks(pending, "option"):
            return replace(pending, option=nearest(at.offer(2, "option"), point[0], 0.06))
        if pending:
            return replace(pending, target=card)
        for kind, centre in {**at.BUTTONS, "dark_gift": at.DARK_GIFT}.items():
            if near(point, centre):
                return Action(kind=kind)
        for index, centre in enumerate(at.POWERS.get(len(view.us.hero_powers), ())):
            if near(point, centre):
                return Action(kind="hero_power", index=index)
        return Action(kind="activate", index=card.index) if card and card.zone == "board" else None

    def _choose(self, point, choice):
        kind = "trinket" if facts(choice.cards[0]).type == CardType.BATTLEGROUND_TRINKET else choice.kind
        if near(point, at.CLOCK):
            return Action(kind="choose")
        if 0.33 < point[1] < 0.6:
            self._selected = nearest(at.offer(len(choice.cards), choice.kind), point[0], 0.06)
        confirmed = kind not in at.CONFIRM or near(point, at.CONFIRM[kind])
        return Action(kind="choose", index=self._selected) if confirmed and self._selected is not None else None

    def _drag(self, start, end):
        card, board = self._card_at(start), len(self.view.us.board)
        if card is None or self.view.choice:
            return None
        if card.zone == "shop":
            return Action(kind="buy", index=card.index) if end[1] > 0.7 else None
        if card.zone == "board":
            gap = sum(x < end[0] for x in at.row(board - 1))
            return (
                Action(kind="sell", index=card.index)
                if end[1] < 0.25
                else Action(kind="move", index=card.index, position=gap)
            )
        play, printed = Action(kind="play", index=card.index), facts(self.view.us.hand[card.index])
        if printed.type != CardType.MINION:
            self._pending = play
            return replace(play, target=self._card_at(end))
        gap = sum(x < end[0] for x in at.row(board))
        merge = replace(play, target=Spot(zone="board", index=gap))
        return merge if printed.tag(GameTag.MAGNETIC) and merge in self.view.legal else replace(play, position=gap)

    def _lacks(self, action, part):
        alike = [a for a in self.view.legal if (a.kind, a.index) == (action.kind, action.index)]
        alike = [a for a in alike if part == "option" or a.option == action.option]
        return alike and getattr(action, part) is None and all(getattr(a, part) is not None for a in alike)

    def _offer(self, action):
        if self._lacks(action, "option") or self._lacks(action, "target"):
            self._pending = action
            self.paint(offered=2 if self._lacks(action, "option") else 0)
        elif action := self.misread(action):
            self.game.step(SEAT, action)
            self.made.append(action)
            # A client logs a merge by the gap that the minion was dropped in.
            merged = action.kind == "play" and action.target and action.position is None
            logged = replace(action, position=action.target.index) if merged else action
            self.client.act(self.view, logged, logged_view(self.game.view(SEAT)))
            self.game.bots_until(SEAT)
            self._open()
