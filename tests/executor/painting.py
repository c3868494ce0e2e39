"""A plain drawing of the game. Its measures are other trackers', in their units, and not Tapster's own.

x is a share of the centred 4:3 area, and y of the height.
"""

import hashlib

import cv2
import numpy as np

SHOP_Y, BOARD_Y, HAND_Y, PITCH = 0.376, 0.549, 0.965, 0.0958
BUTTONS = {"upgrade": (0.383, 0.195), "refresh": (0.617, 0.194), "freeze": (0.695, 0.162)}
DARK_GIFT, CLOCK = (0.952, 0.286), (0.91, 0.458)
POWERS = {1: [(0.62, 0.76)], 2: [(0.612, 0.8), (0.664, 0.732)]}
CONFIRM = {"hero": (0.5, 0.79), "trinket": (0.5, 0.7)}
# Blue, green, red.
NIGHT, STONE, OAK, SLATE = (40, 15, 30), (85, 98, 130), (30, 60, 115), (72, 42, 42)
WOOD, MAGENTA, SKY, PARCHMENT = (85, 130, 185), (110, 20, 150), (250, 200, 130), (135, 152, 172)


def row(count, pitch=PITCH, middle=0.5):
    return [middle + (index - (count - 1) / 2) * pitch for index in range(count)]


def hand(count):
    return row(count, min(0.095, 0.36 / max(count, 1)), 0.474)


def leader(rank):
    return 0.042, 0.15 + 0.08625 * (rank - 0.5)


def offer(count, kind):
    return row(count, 0.236 if kind == "hero" else 0.27 if count < 4 else 0.192 if count == 4 else 0.16)


class Canvas:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self.picture = np.full((height, width, 3), NIGHT, np.uint8)

    def pixel(self, x, y):
        return round(self.width / 2 + (x - 0.5) * self.height * 4 / 3), round(y * self.height)

    def share(self, left, top):
        return 0.5 + (left - self.width / 2) / (self.height * 4 / 3), top / self.height

    def box(self, left, top, right, bottom, colour):
        cv2.rectangle(self.picture, self.pixel(left, top), self.pixel(right, bottom), colour, cv2.FILLED)

    def patch(self, x, y, width, height, colour):
        self.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2, colour)

    def caption(self, x, y, text, size=0.38):
        """A word to a line, but an underscore is a space within one."""
        scale = size * self.height / 900
        for line, word in enumerate(word.replace("_", " ") for word in text.split()):
            (width, _), _ = cv2.getTextSize(word, cv2.FONT_HERSHEY_SIMPLEX, scale, 1)
            left, top = self.pixel(x, y + 0.042 * size * line)
            cv2.putText(self.picture, word, (left - width // 2, top), 0, scale, (255, 255, 255), 1, cv2.LINE_AA)

    def face(self, x, y, name, attack=None, health=None):
        """A card as a person would tell it from the others."""
        tint = [50 + byte % 80 for byte in hashlib.sha256(name.encode()).digest()[:3]]
        unit = self.height / 1000
        for grown, colour in ((4, STONE), (0, tint)):
            axes = round((54 + grown) * unit), round((74 + grown) * unit)
            cv2.ellipse(self.picture, self.pixel(x, y), axes, 0, 0, 360, colour, cv2.FILLED, cv2.LINE_AA)
        self.caption(x, y - 0.05, name.replace(" of ", "_of ").replace(" the ", "_the "))
        for side, number, colour in ((-1, attack, (20, 130, 175)), (1, health, (35, 35, 165))) if health else ():
            cv2.circle(self.picture, self.pixel(x + 0.027 * side, y + 0.05), round(19 * unit), colour, -1, cv2.LINE_AA)
            self.caption(x + 0.027 * side, y + 0.056, str(number), 0.5)

    def portrait(self, x, y, width=0.04, height=0.073):
        """Rings of two colours, in place of art."""
        for ring in range(8, 0, -1):
            axes = round(width * self.height * 4 / 3 * ring / 8), round(height * self.height * ring / 8)
            colour = (160, 90, 20) if ring % 2 else (50, 50, 50)
            cv2.ellipse(self.picture, self.pixel(x, y), axes, 0, 0, 360, colour, cv2.FILLED)


def paint(width, height, shop=0, board=0, held=0, offered=0, kind="discover", fight=False):
    canvas = Canvas(width, height)
    if offered and kind == "hero":
        for x in offer(offered, kind):
            canvas.portrait(x, 0.46, 0.07, 0.11)
        return canvas
    canvas.box(0.048, 0.043, 0.965, 0.945, STONE)
    canvas.box(0.09, 0.09, 0.925, 0.26, OAK)
    canvas.box(0.085, 0.26, 0.925, 0.66, WOOD)
    canvas.box(0.082, 0.66, 0.928, 0.895, SLATE)
    for x, y in () if fight else BUTTONS.values():
        canvas.patch(x, y, 0.05, 0.09, MAGENTA)
    for y, count in ((SHOP_Y, shop), (BOARD_Y, board)):
        for x in row(count):
            canvas.portrait(x, y)
    for x in hand(held):
        canvas.patch(x, 0.97, 0.088, 0.18, PARCHMENT)
        canvas.portrait(x, 0.95)
    for x in offer(offered, kind):
        canvas.patch(x, 0.48, 0.135, 0.36, PARCHMENT)
        canvas.portrait(x, 0.39)
        canvas.patch(0.21, 0.757, 0.11, 0.07, SKY)
    return canvas
