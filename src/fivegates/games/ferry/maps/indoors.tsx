<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="indoors" tilewidth="24" tileheight="24" tilecount="96" columns="12">
 <image source="indoors.png" width="288" height="192"/>
 <tile id="0"><properties><property name="mark" value="."/></properties></tile>
 <tile id="1"><properties><property name="mark" value=","/></properties></tile>
 <tile id="2"><properties><property name="mark" value="="/></properties></tile>
 <tile id="3"><properties><property name="mark" value=":"/></properties></tile>
 <tile id="4"><properties><property name="mark" value="~"/></properties></tile>
 <tile id="5"><properties><property name="mark" value="^"/></properties></tile>
 <tile id="6"><properties><property name="mark" value="T"/></properties></tile>
 <tile id="7"><properties><property name="mark" value="o"/></properties></tile>
 <tile id="8"><properties><property name="mark" value="#"/></properties></tile>
 <tile id="9"><animation><frame tileid="9" duration="300"/><frame tileid="10" duration="300"/><frame tileid="11" duration="300"/></animation></tile>
 <tile id="12"><animation><frame tileid="12" duration="300"/><frame tileid="13" duration="300"/><frame tileid="14" duration="300"/></animation></tile>
 <tile id="15"><animation><frame tileid="15" duration="300"/><frame tileid="16" duration="300"/><frame tileid="17" duration="300"/></animation></tile>
 <tile id="18"><animation><frame tileid="18" duration="300"/><frame tileid="19" duration="300"/><frame tileid="20" duration="300"/></animation></tile>
 <tile id="21"><animation><frame tileid="21" duration="300"/><frame tileid="22" duration="300"/><frame tileid="23" duration="300"/></animation></tile>
 <tile id="24"><animation><frame tileid="24" duration="300"/><frame tileid="25" duration="300"/><frame tileid="26" duration="300"/></animation></tile>
 <tile id="27"><animation><frame tileid="27" duration="300"/><frame tileid="28" duration="300"/><frame tileid="29" duration="300"/></animation></tile>
 <tile id="30"><animation><frame tileid="30" duration="300"/><frame tileid="31" duration="300"/><frame tileid="32" duration="300"/></animation></tile>
 <tile id="33"><animation><frame tileid="33" duration="300"/><frame tileid="34" duration="300"/><frame tileid="35" duration="300"/></animation></tile>
 <tile id="36"><animation><frame tileid="36" duration="300"/><frame tileid="37" duration="300"/><frame tileid="38" duration="300"/></animation></tile>
 <tile id="39"><animation><frame tileid="39" duration="300"/><frame tileid="40" duration="300"/><frame tileid="41" duration="300"/></animation></tile>
 <tile id="42"><animation><frame tileid="42" duration="300"/><frame tileid="43" duration="300"/><frame tileid="44" duration="300"/></animation></tile>
 <tile id="45"><animation><frame tileid="45" duration="300"/><frame tileid="46" duration="300"/><frame tileid="47" duration="300"/></animation></tile>
 <tile id="48"><animation><frame tileid="48" duration="300"/><frame tileid="49" duration="300"/><frame tileid="50" duration="300"/></animation></tile>
 <tile id="51"><animation><frame tileid="51" duration="300"/><frame tileid="52" duration="300"/><frame tileid="53" duration="300"/></animation></tile>
 <tile id="54"><animation><frame tileid="54" duration="300"/><frame tileid="55" duration="300"/><frame tileid="56" duration="300"/></animation></tile>
 <tile id="57"><animation><frame tileid="57" duration="300"/><frame tileid="58" duration="300"/><frame tileid="59" duration="300"/></animation></tile>
 <tile id="60"><animation><frame tileid="60" duration="300"/><frame tileid="61" duration="300"/><frame tileid="62" duration="300"/></animation></tile>
 <tile id="63"><animation><frame tileid="63" duration="300"/><frame tileid="64" duration="300"/><frame tileid="65" duration="300"/></animation></tile>
 <tile id="66"><animation><frame tileid="66" duration="300"/><frame tileid="67" duration="300"/><frame tileid="68" duration="300"/></animation></tile>
 <tile id="69"><animation><frame tileid="69" duration="300"/><frame tileid="70" duration="300"/><frame tileid="71" duration="300"/></animation></tile>
 <tile id="72"><animation><frame tileid="72" duration="300"/><frame tileid="73" duration="300"/><frame tileid="74" duration="300"/></animation></tile>
 <tile id="75"><animation><frame tileid="75" duration="300"/><frame tileid="76" duration="300"/><frame tileid="77" duration="300"/></animation></tile>
 <tile id="78"><animation><frame tileid="78" duration="300"/><frame tileid="79" duration="300"/><frame tileid="80" duration="300"/></animation></tile>
 <tile id="81"><animation><frame tileid="81" duration="300"/><frame tileid="82" duration="300"/><frame tileid="83" duration="300"/></animation></tile>
 <tile id="84"><animation><frame tileid="84" duration="300"/><frame tileid="85" duration="300"/><frame tileid="86" duration="300"/></animation></tile>
 <tile id="87"><animation><frame tileid="87" duration="300"/><frame tileid="88" duration="300"/><frame tileid="89" duration="300"/></animation></tile>
</tileset>
