#!/bin/sh
# Makes the samples in this folder with sox, lame, flac and oggenc. Each is a fifth of a second at 22,050 Hz: 600 Hz on
# the left and 1,000 Hz on the right, at a quarter of full scale. `24-in-32.wav` is not made here.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
tones=$work/tones.wav
sox -D -r 22050 -c 2 -n -b 16 "$tones" synth 0.2 sine 600 sine 1000 vol 0.25

for encoding in a-law u-law ima-adpcm ms-adpcm; do
    sox -D "$tones" -e $encoding $encoding.wav
done

lame --quiet -b 64 --resample 22.05 --tt Tones --add-id3v2 "$tones" tagged.mp3
lame --quiet -V 4 --resample 22.05 -t "$tones" no-header.mp3
# MPEG-1 has packets twice as long as those of the lower rates.
sox -D -r 44100 -c 2 -n -b 16 "$work/44100.wav" synth 0.2 sine 600 sine 1000 vol 0.25
lame --quiet -V 4 "$work/44100.wav" 44100.mp3

flac --silent --force --no-padding --blocksize 1152 -T TITLE=Tones "$tones" -o 16-bit.flac
sox -D "$tones" -b 24 -t raw - | flac --silent --no-padding --no-seektable --force-raw-format --endian little --sign signed \
    --channels 2 --bps 24 --sample-rate 22050 --stdout - | cat >24-bit-piped.flac

# In 5.1, with the left tone at the front and the right one at the back.
sox -D "$tones" "$work/surround.wav" remix 1 0 0 0 0 2
oggenc --quiet --serial 1 -q 4 "$work/surround.wav" -o surround.ogg
flac --silent --force --no-padding "$work/surround.wav" -o surround.flac
