<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="2" tileheight="2" margin="0" spacing="0" objectalignment="center">
 <tileoffset x="1" y="-1"/>
 <image source="tiles.bmp"/>
 <tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
 <tile id="1" type="ice"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
 <tile id="3"><objectgroup><object id="1" x="0" y="1" width="2" height="1"/><object id="2"><point/></object></objectgroup></tile>
</tileset>
