<?xml version="1.0" encoding="UTF-8"?>

<screensaver name="heartloop" _label="Heartloop">

  <command arg="--root"/>

  <select id="scene">
    <option id="heart" _label="Beating heart"/>
    <option id="confetti" _label="Falling hearts" arg-set="--scene confetti"/>
    <option id="card" _label="Card" arg-set="--scene card"/>
    <option id="wave" _label="Wave" arg-set="--scene wave"/>
    <option id="hearts" _label="Hearts on a tiled floor" arg-set="--scene hearts"/>
    <option id="creature" _label="Creature" arg-set="--scene creature"/>
    <option id="spikey" _label="Spikey" arg-set="--scene spikey"/>
  </select>

  <file id="file" _label="Or a Lua scene" arg="--scene %"/>

  <string id="text" _label="Message" arg="--text %"/>

  <string id="background" _label="Background colour" arg="--background %"/>

  <number id="fps" type="slider" arg="--fps %" _label="Frame rate" _low-label="Low" _high-label="High"
          low="10" high="60" default="60"/>

  <_description>
A beating heart under a message of your own, and other seamless loops in 2D and 3D, all drawn on the processor.

The first three scenes take a message. Leave it empty for the others.
  </_description>
</screensaver>
