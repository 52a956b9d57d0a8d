{
  "resourceType": "GMSprite",
  "name": "run",
  "bbox_left": 1,
  "bbox_top": 2,
  "bbox_right": 5,
  "bbox_bottom": 7,
  "collisionKind": 1,
  "frames": [{"name": "page",}, {"name": "unity",},],
  "nineSlice": {"enabled": true, "left": 1, "top": 2, "right": 3, "bottom": 1,},
  "sequence": {
    "length": 4.0,
    "playback": 1,
    "playbackSpeed": 10.0,
    "playbackSpeedType": 0,
    "events": {"Keyframes": [{"Key": 3.0, "Channels": {"0": {"Events": ["step", "dust",],},},},],},
    "tracks": [{"keyframes": {"Keyframes": [
      {"Key": 0.0, "Length": 3.0, "Channels": {"0": {"Id": {"name": "unity",},},},},
      {"Key": 3.0, "Length": 1.0, "Channels": {"0": {"Id": {"name": "page",},},},},
    ],},},],
    "xorigin": 4,
    "yorigin": 7,
  },
}
