<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sallow" tilewidth="16" tileheight="16" tilecount="504" columns="24">
 <image source="sallow.png" width="384" height="336"/>
 <tile id="0"><properties><property name="mark" value="."/></properties></tile>
 <tile id="1"><properties><property name="mark" value=","/></properties></tile>
 <tile id="2"><properties><property name="mark" value="="/></properties></tile>
 <tile id="3"><properties><property name="mark" value=":"/></properties></tile>
 <tile id="4"><properties><property name="mark" value="~"/></properties></tile>
 <tile id="5"><properties><property name="mark" value="^"/></properties></tile>
 <tile id="6"><properties><property name="mark" value="T"/></properties></tile>
 <tile id="7"><properties><property name="mark" value="o"/></properties></tile>
 <tile id="8"><properties><property name="mark" value="#"/></properties></tile>
 <tile id="9"><animation><frame tileid="9" duration="300"/><frame tileid="10" duration="300"/><frame tileid="11" duration="300"/><frame tileid="12" duration="300"/></animation></tile>
 <tile id="13"><animation><frame tileid="13" duration="300"/><frame tileid="14" duration="300"/><frame tileid="15" duration="300"/><frame tileid="16" duration="300"/></animation></tile>
 <tile id="17"><animation><frame tileid="17" duration="300"/><frame tileid="18" duration="300"/><frame tileid="19" duration="300"/><frame tileid="20" duration="300"/></animation></tile>
 <tile id="21"><animation><frame tileid="21" duration="300"/><frame tileid="22" duration="300"/><frame tileid="23" duration="300"/><frame tileid="24" duration="300"/></animation></tile>
 <tile id="59"><animation><frame tileid="59" duration="300"/><frame tileid="60" duration="300"/><frame tileid="61" duration="300"/><frame tileid="62" duration="300"/></animation></tile>
 <tile id="64"><animation><frame tileid="64" duration="300"/><frame tileid="65" duration="300"/><frame tileid="66" duration="300"/><frame tileid="67" duration="300"/></animation></tile>
 <tile id="68"><animation><frame tileid="68" duration="300"/><frame tileid="69" duration="300"/><frame tileid="70" duration="300"/><frame tileid="71" duration="300"/></animation></tile>
 <tile id="72"><animation><frame tileid="72" duration="300"/><frame tileid="73" duration="300"/><frame tileid="74" duration="300"/><frame tileid="75" duration="300"/></animation></tile>
 <tile id="76"><animation><frame tileid="76" duration="300"/><frame tileid="77" duration="300"/><frame tileid="78" duration="300"/><frame tileid="79" duration="300"/></animation></tile>
 <tile id="203"><animation><frame tileid="203" duration="300"/><frame tileid="204" duration="300"/><frame tileid="205" duration="300"/></animation></tile>
 <tile id="206"><animation><frame tileid="206" duration="300"/><frame tileid="207" duration="300"/><frame tileid="208" duration="300"/></animation></tile>
 <tile id="209"><animation><frame tileid="209" duration="300"/><frame tileid="210" duration="300"/><frame tileid="211" duration="300"/></animation></tile>
 <tile id="212"><animation><frame tileid="212" duration="300"/><frame tileid="213" duration="300"/><frame tileid="214" duration="300"/></animation></tile>
 <tile id="215"><animation><frame tileid="215" duration="300"/><frame tileid="216" duration="300"/><frame tileid="217" duration="300"/></animation></tile>
 <tile id="218"><animation><frame tileid="218" duration="300"/><frame tileid="219" duration="300"/><frame tileid="220" duration="300"/></animation></tile>
 <tile id="221"><animation><frame tileid="221" duration="300"/><frame tileid="222" duration="300"/><frame tileid="223" duration="300"/></animation></tile>
 <tile id="224"><animation><frame tileid="224" duration="300"/><frame tileid="225" duration="300"/><frame tileid="226" duration="300"/></animation></tile>
 <tile id="227"><animation><frame tileid="227" duration="300"/><frame tileid="228" duration="300"/><frame tileid="229" duration="300"/></animation></tile>
 <tile id="230"><animation><frame tileid="230" duration="300"/><frame tileid="231" duration="300"/><frame tileid="232" duration="300"/></animation></tile>
 <tile id="233"><animation><frame tileid="233" duration="300"/><frame tileid="234" duration="300"/><frame tileid="235" duration="300"/></animation></tile>
 <tile id="236"><animation><frame tileid="236" duration="300"/><frame tileid="237" duration="300"/><frame tileid="238" duration="300"/></animation></tile>
 <tile id="239"><animation><frame tileid="239" duration="300"/><frame tileid="240" duration="300"/><frame tileid="241" duration="300"/></animation></tile>
 <tile id="242"><animation><frame tileid="242" duration="300"/><frame tileid="243" duration="300"/><frame tileid="244" duration="300"/></animation></tile>
 <tile id="245"><animation><frame tileid="245" duration="300"/><frame tileid="246" duration="300"/><frame tileid="247" duration="300"/></animation></tile>
 <tile id="248"><animation><frame tileid="248" duration="300"/><frame tileid="249" duration="300"/><frame tileid="250" duration="300"/></animation></tile>
 <tile id="251"><animation><frame tileid="251" duration="300"/><frame tileid="252" duration="300"/><frame tileid="253" duration="300"/></animation></tile>
 <tile id="254"><animation><frame tileid="254" duration="300"/><frame tileid="255" duration="300"/><frame tileid="256" duration="300"/></animation></tile>
 <tile id="257"><animation><frame tileid="257" duration="300"/><frame tileid="258" duration="300"/><frame tileid="259" duration="300"/></animation></tile>
 <tile id="260"><animation><frame tileid="260" duration="300"/><frame tileid="261" duration="300"/><frame tileid="262" duration="300"/></animation></tile>
 <tile id="263"><animation><frame tileid="263" duration="300"/><frame tileid="264" duration="300"/><frame tileid="265" duration="300"/></animation></tile>
 <tile id="266"><animation><frame tileid="266" duration="300"/><frame tileid="267" duration="300"/><frame tileid="268" duration="300"/></animation></tile>
 <tile id="269"><animation><frame tileid="269" duration="300"/><frame tileid="270" duration="300"/><frame tileid="271" duration="300"/></animation></tile>
 <tile id="272"><animation><frame tileid="272" duration="300"/><frame tileid="273" duration="300"/><frame tileid="274" duration="300"/></animation></tile>
 <tile id="275"><animation><frame tileid="275" duration="300"/><frame tileid="276" duration="300"/><frame tileid="277" duration="300"/></animation></tile>
 <tile id="278"><animation><frame tileid="278" duration="300"/><frame tileid="279" duration="300"/><frame tileid="280" duration="300"/></animation></tile>
 <tile id="281"><animation><frame tileid="281" duration="300"/><frame tileid="282" duration="300"/><frame tileid="283" duration="300"/></animation></tile>
 <tile id="284"><animation><frame tileid="284" duration="300"/><frame tileid="285" duration="300"/><frame tileid="286" duration="300"/></animation></tile>
 <tile id="287"><animation><frame tileid="287" duration="300"/><frame tileid="288" duration="300"/><frame tileid="289" duration="300"/></animation></tile>
 <tile id="290"><animation><frame tileid="290" duration="300"/><frame tileid="291" duration="300"/><frame tileid="292" duration="300"/></animation></tile>
 <tile id="293"><animation><frame tileid="293" duration="300"/><frame tileid="294" duration="300"/><frame tileid="295" duration="300"/></animation></tile>
 <tile id="296"><animation><frame tileid="296" duration="300"/><frame tileid="297" duration="300"/><frame tileid="298" duration="300"/></animation></tile>
 <tile id="299"><animation><frame tileid="299" duration="300"/><frame tileid="300" duration="300"/><frame tileid="301" duration="300"/></animation></tile>
 <tile id="302"><animation><frame tileid="302" duration="300"/><frame tileid="303" duration="300"/><frame tileid="304" duration="300"/></animation></tile>
 <tile id="305"><animation><frame tileid="305" duration="300"/><frame tileid="306" duration="300"/><frame tileid="307" duration="300"/></animation></tile>
 <tile id="308"><animation><frame tileid="308" duration="300"/><frame tileid="309" duration="300"/><frame tileid="310" duration="300"/></animation></tile>
 <tile id="311"><animation><frame tileid="311" duration="300"/><frame tileid="312" duration="300"/><frame tileid="313" duration="300"/></animation></tile>
 <tile id="314"><animation><frame tileid="314" duration="300"/><frame tileid="315" duration="300"/><frame tileid="316" duration="300"/></animation></tile>
 <tile id="317"><animation><frame tileid="317" duration="300"/><frame tileid="318" duration="300"/><frame tileid="319" duration="300"/></animation></tile>
 <tile id="320"><animation><frame tileid="320" duration="300"/><frame tileid="321" duration="300"/><frame tileid="322" duration="300"/></animation></tile>
 <tile id="323"><animation><frame tileid="323" duration="300"/><frame tileid="324" duration="300"/><frame tileid="325" duration="300"/></animation></tile>
 <tile id="326"><animation><frame tileid="326" duration="300"/><frame tileid="327" duration="300"/><frame tileid="328" duration="300"/></animation></tile>
 <tile id="329"><animation><frame tileid="329" duration="300"/><frame tileid="330" duration="300"/><frame tileid="331" duration="300"/></animation></tile>
 <tile id="332"><animation><frame tileid="332" duration="300"/><frame tileid="333" duration="300"/><frame tileid="334" duration="300"/></animation></tile>
 <tile id="335"><animation><frame tileid="335" duration="300"/><frame tileid="336" duration="300"/><frame tileid="337" duration="300"/></animation></tile>
 <tile id="338"><animation><frame tileid="338" duration="300"/><frame tileid="339" duration="300"/><frame tileid="340" duration="300"/></animation></tile>
 <tile id="341"><animation><frame tileid="341" duration="300"/><frame tileid="342" duration="300"/><frame tileid="343" duration="300"/></animation></tile>
 <tile id="344"><animation><frame tileid="344" duration="300"/><frame tileid="345" duration="300"/><frame tileid="346" duration="300"/></animation></tile>
 <tile id="347"><animation><frame tileid="347" duration="300"/><frame tileid="348" duration="300"/><frame tileid="349" duration="300"/></animation></tile>
 <tile id="350"><animation><frame tileid="350" duration="300"/><frame tileid="351" duration="300"/><frame tileid="352" duration="300"/></animation></tile>
 <tile id="353"><animation><frame tileid="353" duration="300"/><frame tileid="354" duration="300"/><frame tileid="355" duration="300"/></animation></tile>
 <tile id="356"><animation><frame tileid="356" duration="300"/><frame tileid="357" duration="300"/><frame tileid="358" duration="300"/></animation></tile>
 <tile id="359"><animation><frame tileid="359" duration="300"/><frame tileid="360" duration="300"/><frame tileid="361" duration="300"/></animation></tile>
 <tile id="362"><animation><frame tileid="362" duration="300"/><frame tileid="363" duration="300"/><frame tileid="364" duration="300"/></animation></tile>
 <tile id="365"><animation><frame tileid="365" duration="300"/><frame tileid="366" duration="300"/><frame tileid="367" duration="300"/></animation></tile>
 <tile id="368"><animation><frame tileid="368" duration="300"/><frame tileid="369" duration="300"/><frame tileid="370" duration="300"/></animation></tile>
 <tile id="371"><animation><frame tileid="371" duration="300"/><frame tileid="372" duration="300"/><frame tileid="373" duration="300"/></animation></tile>
 <tile id="425"><animation><frame tileid="425" duration="300"/><frame tileid="426" duration="300"/><frame tileid="427" duration="300"/></animation></tile>
 <tile id="428"><animation><frame tileid="428" duration="300"/><frame tileid="429" duration="300"/><frame tileid="430" duration="300"/></animation></tile>
 <tile id="431"><animation><frame tileid="431" duration="300"/><frame tileid="432" duration="300"/><frame tileid="433" duration="300"/></animation></tile>
 <tile id="434"><animation><frame tileid="434" duration="300"/><frame tileid="435" duration="300"/><frame tileid="436" duration="300"/></animation></tile>
 <tile id="437"><animation><frame tileid="437" duration="300"/><frame tileid="438" duration="300"/><frame tileid="439" duration="300"/></animation></tile>
 <tile id="440"><animation><frame tileid="440" duration="300"/><frame tileid="441" duration="300"/><frame tileid="442" duration="300"/></animation></tile>
 <tile id="443"><animation><frame tileid="443" duration="300"/><frame tileid="444" duration="300"/><frame tileid="445" duration="300"/></animation></tile>
 <tile id="446"><animation><frame tileid="446" duration="300"/><frame tileid="447" duration="300"/><frame tileid="448" duration="300"/></animation></tile>
 <tile id="449"><animation><frame tileid="449" duration="300"/><frame tileid="450" duration="300"/><frame tileid="451" duration="300"/></animation></tile>
 <tile id="454"><animation><frame tileid="454" duration="200"/><frame tileid="455" duration="200"/><frame tileid="456" duration="200"/><frame tileid="457" duration="200"/></animation></tile>
 <tile id="458"><animation><frame tileid="458" duration="200"/><frame tileid="459" duration="200"/><frame tileid="460" duration="200"/><frame tileid="461" duration="200"/></animation></tile>
 <tile id="462"><animation><frame tileid="462" duration="200"/><frame tileid="463" duration="200"/><frame tileid="464" duration="200"/><frame tileid="465" duration="200"/></animation></tile>
 <tile id="466"><animation><frame tileid="466" duration="200"/><frame tileid="467" duration="200"/><frame tileid="468" duration="200"/><frame tileid="469" duration="200"/></animation></tile>
 <tile id="470"><animation><frame tileid="470" duration="200"/><frame tileid="471" duration="200"/><frame tileid="472" duration="200"/><frame tileid="473" duration="200"/></animation></tile>
 <tile id="474"><animation><frame tileid="474" duration="200"/><frame tileid="475" duration="200"/><frame tileid="476" duration="200"/><frame tileid="477" duration="200"/></animation></tile>
 <tile id="478"><animation><frame tileid="478" duration="200"/><frame tileid="479" duration="200"/><frame tileid="480" duration="200"/><frame tileid="481" duration="200"/></animation></tile>
 <tile id="482"><animation><frame tileid="482" duration="200"/><frame tileid="483" duration="200"/><frame tileid="484" duration="200"/><frame tileid="485" duration="200"/></animation></tile>
 <tile id="486"><animation><frame tileid="486" duration="200"/><frame tileid="487" duration="200"/><frame tileid="488" duration="200"/><frame tileid="489" duration="200"/></animation></tile>
</tileset>
