"""The wizard, a DragonBones skeleton: his parts, his bones and his animations."""

import json

from canvas import Canvas, ball

EASED = {"curve": [0.4, 0, 0.6, 1]}
LINEAR = {"tweenEasing": 0}


def parts():
    """Each image with its size. Limbs point right, along their bones."""
    head = ball(6, 6, 5, 5, "CCc").polygon([(3, 8), (11, 7), (10, 15), (6, 12)], "V").box(8, 5, 1, 2, "k")
    hat = Canvas().polygon([(9, 1), (14, 14), (4, 14)], "N").edged("u", (-1, 0)).box(1, 14, 16, 2, "N").box(5, 12, 8, 2, "y")
    robe = Canvas().polygon([(5, 1), (11, 1), (15, 19), (1, 19)], "N").edged("u", (-1, 0)).tint(Canvas().box(0, 9, 16, 2, "y"))
    images = {
        "head": (head, 12, 16),
        "hat": (hat, 18, 17),
        "robe": (robe, 16, 20),
        "sleeve": (Canvas().limb((3, 3), (9, 3), 2, 2, "u").ellipse(12, 3, 2, 2, "c"), 15, 6),
        "thigh": (Canvas().box(1, 1, 8, 2, "b"), 10, 4),
        "boot": (Canvas().box(1, 3, 7, 2, "B").box(6, 1, 2, 3, "B"), 9, 6),
        "staff": (Canvas().box(1, 1, 28, 1, "W"), 30, 3),
        "flame": (ball(4, 4, 3, 3, "oOy"), 8, 8),
    }
    images |= {f"red_{name}": (images[name][0].swapped("Nu", "Rr"), *images[name][1:]) for name in ("hat", "robe", "sleeve")}
    return {name: (canvas.outlined(), width, height) for name, (canvas, width, height) in images.items()}


def atlas():
    page, regions, x = Canvas(), [], 0
    for name, (canvas, width, height) in parts().items():
        page.paste(canvas.cropped(width, height), x)
        regions.append({"name": name, "x": x, "y": 0, "width": width, "height": height})
        x += width + 1
    return page.image(x, 20), {"name": "wizard", "imagePath": "wizard_tex.png", "SubTexture": regions}


def placed(x=0, y=0, degrees=0):
    return {"transform": {"x": x, "y": y, "skX": degrees, "skY": degrees}}


BONES = [
    ("root", "", 0, 0, 0, 0),
    ("hip", "root", 0, -13, 0, 0),
    ("chest", "hip", 0, -12, 0, 0),
    ("head", "chest", 1, -2, 0, 0),
    ("hat", "head", 0, -7, 0, 0),
    ("hat_tip", "hat", 0, -7, 0, 0),
    ("arm", "chest", 0, 2, 35, 9),
    ("hand", "arm", 9, 0, -125, 17),
    ("flame", "hand", 19, 0, 90, 0),
    ("far_thigh", "hip", 2, 0, 90, 7),
    ("far_shin", "far_thigh", 7, 0, 0, 7),
    ("near_thigh", "hip", -2, 0, 90, 7),
    ("near_shin", "near_thigh", 7, 0, 0, 7),
    ("far_foot", "root", 3, 0, 0, 0),
    ("near_foot", "root", -3, 0, 0, 0),
]


def strip(name, left, top, width, height):
    """A mesh of three rows of two vertices."""
    uvs = [(u, v) for v in (0, 0.5, 1) for u in (0, 1)]
    return {
        "type": "mesh",
        "name": name,
        "vertices": [n for u, v in uvs for n in (left + u * width, top + v * height)],
        "uvs": [n for uv in uvs for n in uv],
        "triangles": [0, 1, 3, 3, 2, 0, 2, 3, 5, 5, 4, 2],
    }


def displays():
    """What each slot shows, from back to front, with its bone."""
    brim, tip = ([bone[0] for bone in BONES].index(name) for name in ("hat", "hat_tip"))
    hat = strip("hat", -9, -15, 18, 17) | {
        "weights": 2 * [1, tip, 1] + 2 * [2, tip, 0.4, brim, 0.6] + 2 * [1, brim, 1],
        "slotPose": [1, 0, 0, 1, 1, -34],
        "bonePose": [brim, 1, 0, 0, 1, 1, -34, tip, 1, 0, 0, 1, 1, -41],
    }
    return {
        "far_thigh": ("far_thigh", {"name": "thigh"} | placed(4)),
        "far_boot": ("far_shin", {"name": "boot"} | placed(3, -1)),
        "near_thigh": ("near_thigh", {"name": "thigh"} | placed(4)),
        "near_boot": ("near_shin", {"name": "boot"} | placed(3, -1)),
        "robe": ("hip", strip("robe", -8, -14, 16, 20)),
        "head": ("head", {"name": "head"} | placed(0, -1)),
        "hat": ("hat", hat),
        "staff": ("hand", {"name": "staff"} | placed(3, 0.5)),
        "arm": ("arm", {"name": "sleeve"} | placed(4.5)),
        "flame": ("flame", {"type": "armature", "name": "flame"}),
        "hurt": ("hip", {"type": "boundingBox", "name": "hurt", "subType": "rectangle", "width": 10, "height": 34} | placed(0, -4)),
        "harm": ("flame", {"type": "boundingBox", "name": "harm", "subType": "ellipse", "width": 16, "height": 16}),
    }


def keys(duration, values, tween=EASED):
    """Keys at even distances, and then the first one again."""
    return [{"duration": duration // len(values)} | tween | it for it in values] + [{"duration": 0} | values[0]]


def moves(bone, duration, *places, tween=EASED):
    return {"name": bone, "translateFrame": keys(duration, [{"x": x, "y": y} for x, y in places], tween)}


def turns(bone, duration, *degrees):
    return {"name": bone, "rotateFrame": keys(duration, [{"rotate": it} for it in degrees])}


def events(duration, *names):
    return [{"duration": duration // len(names)} | ({"events": [{"name": it}]} if it else {}) for it in names]


def animations():
    stride = [(6, 0), (0, 0), (-6, 0), (0, -4)]
    far, near = [(x - 3, y) for x, y in stride], [(x + 3, y) for x, y in stride[2:] + stride[:2]]
    hem = keys(16, [{"offset": 8, "vertices": [x, 0, x, -1]} for x in (-3, 0)])
    return [
        {"name": "idle", "duration": 48, "playTimes": 0, "fadeInTime": 0.2,
         "bone": [moves("hip", 48, (0, 0), (0, 1)), turns("hat_tip", 48, -15, -35), turns("arm", 48, 0, 6)]},
        {"name": "walk", "duration": 16, "playTimes": 0, "fadeInTime": 0.15, "frame": events(16, "step", "step"),
         "bone": [moves("hip", 16, (0, 2), (0, 0), (0, 2), (0, 0)), turns("hat_tip", 16, -55, -25, -55, -25), turns("arm", 16, 12, -12),
                  moves("far_foot", 16, *far, tween=LINEAR), moves("near_foot", 16, *near, tween=LINEAR)],
         "ffd": [{"name": "robe", "slot": "robe", "frame": hem}]},
        {"name": "cast", "duration": 16, "playTimes": 1, "fadeInTime": 0.1, "frame": events(16, "", "", "release", ""),
         "bone": [turns("arm", 16, 0, -85, -40, -30), turns("hand", 16, 0, 40, 115, 95)],
         "slot": [{"name": "harm", "displayFrame": [{"duration": 8, "value": -1}, {"duration": 4, "value": 0}, {"duration": 4, "value": -1}]}]},
    ]


def skeleton():
    shown = displays()
    red = {slot: shown[slot][1] | {"path": f"red_{shown[slot][1]['name']}"} for slot in ("robe", "hat", "arm")}
    wizard = {
        "name": "wizard",
        "bone": [{"name": name, "parent": parent, "length": length} | placed(x, y, degrees) for name, parent, x, y, degrees, length in BONES],
        "slot": [{"name": slot, "parent": bone, "displayIndex": -(slot == "harm")} for slot, (bone, _) in shown.items()],
        "ik": [{"name": it, "bone": f"{it}_shin", "target": f"{it}_foot", "chain": 1} for it in ("far", "near")],
        "skin": [
            {"name": "", "slot": [{"name": slot, "display": [display]} for slot, (_, display) in shown.items()]},
            {"name": "red", "slot": [{"name": slot, "display": [display]} for slot, display in red.items()]},
        ],
        "animation": animations(),
    }
    flicker = {"name": "root", "scaleFrame": keys(8, [{"x": 0.8, "y": 1.3}, {"x": 1.1, "y": 0.9}])}
    flame = {
        "name": "flame",
        "bone": [{"name": "root"}],
        "slot": [{"name": "flame", "parent": "root"}],
        "skin": [{"name": "", "slot": [{"name": "flame", "display": [{"name": "flame"}]}]}],
        "animation": [{"name": "burn", "duration": 8, "playTimes": 0, "bone": [flicker]}],
    }
    return {"name": "wizard", "version": "5.5", "frameRate": 24, "armature": [wizard, flame]}


def build(folder):
    image, regions = atlas()
    image.save(folder / "wizard_tex.png", optimize=True)
    for name, content in (("wizard_tex.json", regions), ("wizard_ske.json", skeleton())):
        (folder / name).write_text(json.dumps(content, separators=(",", ":")) + "\n")
