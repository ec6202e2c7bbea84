<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sallow" tilewidth="16" tileheight="16" tilecount="744" columns="24">
 <image source="sallow.png" width="384" height="496"/>
 <tile id="0"><properties><property name="mark" value="."/></properties></tile>
 <tile id="1"><properties><property name="mark" value=","/></properties></tile>
 <tile id="2"><properties><property name="mark" value="="/></properties></tile>
 <tile id="3"><properties><property name="mark" value=":"/></properties></tile>
 <tile id="4"><properties><property name="mark" value="~"/></properties></tile>
 <tile id="5"><properties><property name="mark" value="^"/></properties></tile>
 <tile id="6"><properties><property name="mark" value="T"/></properties></tile>
 <tile id="7"><properties><property name="mark" value="o"/></properties></tile>
 <tile id="8"><properties><property name="mark" value="#"/></properties></tile>
 <tile id="19"><animation><frame tileid="19" duration="300"/><frame tileid="20" duration="300"/><frame tileid="21" duration="300"/><frame tileid="22" duration="300"/></animation></tile>
 <tile id="23"><animation><frame tileid="23" duration="300"/><frame tileid="24" duration="300"/><frame tileid="25" duration="300"/><frame tileid="26" duration="300"/></animation></tile>
 <tile id="27"><animation><frame tileid="27" duration="300"/><frame tileid="28" duration="300"/><frame tileid="29" duration="300"/><frame tileid="30" duration="300"/></animation></tile>
 <tile id="31"><animation><frame tileid="31" duration="300"/><frame tileid="32" duration="300"/><frame tileid="33" duration="300"/><frame tileid="34" duration="300"/></animation></tile>
 <tile id="110"><animation><frame tileid="110" duration="300"/><frame tileid="111" duration="300"/><frame tileid="112" duration="300"/><frame tileid="113" duration="300"/></animation></tile>
 <tile id="265"><animation><frame tileid="265" duration="300"/><frame tileid="266" duration="300"/><frame tileid="267" duration="300"/><frame tileid="268" duration="300"/></animation></tile>
 <tile id="301"><animation><frame tileid="301" duration="300"/><frame tileid="302" duration="300"/><frame tileid="303" duration="300"/><frame tileid="304" duration="300"/></animation></tile>
 <tile id="305"><animation><frame tileid="305" duration="300"/><frame tileid="306" duration="300"/><frame tileid="307" duration="300"/><frame tileid="308" duration="300"/></animation></tile>
 <tile id="309"><animation><frame tileid="309" duration="300"/><frame tileid="310" duration="300"/><frame tileid="311" duration="300"/><frame tileid="312" duration="300"/></animation></tile>
 <tile id="313"><animation><frame tileid="313" duration="300"/><frame tileid="314" duration="300"/><frame tileid="315" duration="300"/><frame tileid="316" duration="300"/></animation></tile>
 <tile id="440"><animation><frame tileid="440" duration="300"/><frame tileid="441" duration="300"/><frame tileid="442" duration="300"/></animation></tile>
 <tile id="443"><animation><frame tileid="443" duration="300"/><frame tileid="444" duration="300"/><frame tileid="445" duration="300"/></animation></tile>
 <tile id="446"><animation><frame tileid="446" duration="300"/><frame tileid="447" duration="300"/><frame tileid="448" duration="300"/></animation></tile>
 <tile id="449"><animation><frame tileid="449" duration="300"/><frame tileid="450" duration="300"/><frame tileid="451" duration="300"/></animation></tile>
 <tile id="452"><animation><frame tileid="452" duration="300"/><frame tileid="453" duration="300"/><frame tileid="454" duration="300"/></animation></tile>
 <tile id="455"><animation><frame tileid="455" duration="300"/><frame tileid="456" duration="300"/><frame tileid="457" duration="300"/></animation></tile>
 <tile id="458"><animation><frame tileid="458" duration="300"/><frame tileid="459" duration="300"/><frame tileid="460" duration="300"/></animation></tile>
 <tile id="461"><animation><frame tileid="461" duration="300"/><frame tileid="462" duration="300"/><frame tileid="463" duration="300"/></animation></tile>
 <tile id="464"><animation><frame tileid="464" duration="300"/><frame tileid="465" duration="300"/><frame tileid="466" duration="300"/></animation></tile>
 <tile id="467"><animation><frame tileid="467" duration="300"/><frame tileid="468" duration="300"/><frame tileid="469" duration="300"/></animation></tile>
 <tile id="470"><animation><frame tileid="470" duration="300"/><frame tileid="471" duration="300"/><frame tileid="472" duration="300"/></animation></tile>
 <tile id="473"><animation><frame tileid="473" duration="300"/><frame tileid="474" duration="300"/><frame tileid="475" duration="300"/></animation></tile>
 <tile id="476"><animation><frame tileid="476" duration="300"/><frame tileid="477" duration="300"/><frame tileid="478" duration="300"/></animation></tile>
 <tile id="479"><animation><frame tileid="479" duration="300"/><frame tileid="480" duration="300"/><frame tileid="481" duration="300"/></animation></tile>
 <tile id="482"><animation><frame tileid="482" duration="300"/><frame tileid="483" duration="300"/><frame tileid="484" duration="300"/></animation></tile>
 <tile id="485"><animation><frame tileid="485" duration="300"/><frame tileid="486" duration="300"/><frame tileid="487" duration="300"/></animation></tile>
 <tile id="488"><animation><frame tileid="488" duration="300"/><frame tileid="489" duration="300"/><frame tileid="490" duration="300"/></animation></tile>
 <tile id="491"><animation><frame tileid="491" duration="300"/><frame tileid="492" duration="300"/><frame tileid="493" duration="300"/></animation></tile>
 <tile id="494"><animation><frame tileid="494" duration="300"/><frame tileid="495" duration="300"/><frame tileid="496" duration="300"/></animation></tile>
 <tile id="497"><animation><frame tileid="497" duration="300"/><frame tileid="498" duration="300"/><frame tileid="499" duration="300"/></animation></tile>
 <tile id="500"><animation><frame tileid="500" duration="300"/><frame tileid="501" duration="300"/><frame tileid="502" duration="300"/></animation></tile>
 <tile id="503"><animation><frame tileid="503" duration="300"/><frame tileid="504" duration="300"/><frame tileid="505" duration="300"/></animation></tile>
 <tile id="506"><animation><frame tileid="506" duration="300"/><frame tileid="507" duration="300"/><frame tileid="508" duration="300"/></animation></tile>
 <tile id="509"><animation><frame tileid="509" duration="300"/><frame tileid="510" duration="300"/><frame tileid="511" duration="300"/></animation></tile>
 <tile id="512"><animation><frame tileid="512" duration="300"/><frame tileid="513" duration="300"/><frame tileid="514" duration="300"/></animation></tile>
 <tile id="515"><animation><frame tileid="515" duration="300"/><frame tileid="516" duration="300"/><frame tileid="517" duration="300"/></animation></tile>
 <tile id="518"><animation><frame tileid="518" duration="300"/><frame tileid="519" duration="300"/><frame tileid="520" duration="300"/></animation></tile>
 <tile id="521"><animation><frame tileid="521" duration="300"/><frame tileid="522" duration="300"/><frame tileid="523" duration="300"/></animation></tile>
 <tile id="524"><animation><frame tileid="524" duration="300"/><frame tileid="525" duration="300"/><frame tileid="526" duration="300"/></animation></tile>
 <tile id="527"><animation><frame tileid="527" duration="300"/><frame tileid="528" duration="300"/><frame tileid="529" duration="300"/></animation></tile>
 <tile id="530"><animation><frame tileid="530" duration="300"/><frame tileid="531" duration="300"/><frame tileid="532" duration="300"/></animation></tile>
 <tile id="533"><animation><frame tileid="533" duration="300"/><frame tileid="534" duration="300"/><frame tileid="535" duration="300"/></animation></tile>
 <tile id="536"><animation><frame tileid="536" duration="300"/><frame tileid="537" duration="300"/><frame tileid="538" duration="300"/></animation></tile>
 <tile id="539"><animation><frame tileid="539" duration="300"/><frame tileid="540" duration="300"/><frame tileid="541" duration="300"/></animation></tile>
 <tile id="542"><animation><frame tileid="542" duration="300"/><frame tileid="543" duration="300"/><frame tileid="544" duration="300"/></animation></tile>
 <tile id="545"><animation><frame tileid="545" duration="300"/><frame tileid="546" duration="300"/><frame tileid="547" duration="300"/></animation></tile>
 <tile id="548"><animation><frame tileid="548" duration="300"/><frame tileid="549" duration="300"/><frame tileid="550" duration="300"/></animation></tile>
 <tile id="551"><animation><frame tileid="551" duration="300"/><frame tileid="552" duration="300"/><frame tileid="553" duration="300"/></animation></tile>
 <tile id="554"><animation><frame tileid="554" duration="300"/><frame tileid="555" duration="300"/><frame tileid="556" duration="300"/></animation></tile>
 <tile id="557"><animation><frame tileid="557" duration="300"/><frame tileid="558" duration="300"/><frame tileid="559" duration="300"/></animation></tile>
 <tile id="560"><animation><frame tileid="560" duration="300"/><frame tileid="561" duration="300"/><frame tileid="562" duration="300"/></animation></tile>
 <tile id="563"><animation><frame tileid="563" duration="300"/><frame tileid="564" duration="300"/><frame tileid="565" duration="300"/></animation></tile>
 <tile id="566"><animation><frame tileid="566" duration="300"/><frame tileid="567" duration="300"/><frame tileid="568" duration="300"/></animation></tile>
 <tile id="569"><animation><frame tileid="569" duration="300"/><frame tileid="570" duration="300"/><frame tileid="571" duration="300"/></animation></tile>
 <tile id="572"><animation><frame tileid="572" duration="300"/><frame tileid="573" duration="300"/><frame tileid="574" duration="300"/></animation></tile>
 <tile id="575"><animation><frame tileid="575" duration="300"/><frame tileid="576" duration="300"/><frame tileid="577" duration="300"/></animation></tile>
 <tile id="578"><animation><frame tileid="578" duration="300"/><frame tileid="579" duration="300"/><frame tileid="580" duration="300"/></animation></tile>
 <tile id="581"><animation><frame tileid="581" duration="300"/><frame tileid="582" duration="300"/><frame tileid="583" duration="300"/></animation></tile>
 <tile id="584"><animation><frame tileid="584" duration="300"/><frame tileid="585" duration="300"/><frame tileid="586" duration="300"/></animation></tile>
 <tile id="587"><animation><frame tileid="587" duration="300"/><frame tileid="588" duration="300"/><frame tileid="589" duration="300"/></animation></tile>
 <tile id="590"><animation><frame tileid="590" duration="300"/><frame tileid="591" duration="300"/><frame tileid="592" duration="300"/></animation></tile>
 <tile id="593"><animation><frame tileid="593" duration="300"/><frame tileid="594" duration="300"/><frame tileid="595" duration="300"/></animation></tile>
 <tile id="596"><animation><frame tileid="596" duration="300"/><frame tileid="597" duration="300"/><frame tileid="598" duration="300"/></animation></tile>
 <tile id="599"><animation><frame tileid="599" duration="300"/><frame tileid="600" duration="300"/><frame tileid="601" duration="300"/></animation></tile>
 <tile id="602"><animation><frame tileid="602" duration="300"/><frame tileid="603" duration="300"/><frame tileid="604" duration="300"/></animation></tile>
 <tile id="605"><animation><frame tileid="605" duration="300"/><frame tileid="606" duration="300"/><frame tileid="607" duration="300"/></animation></tile>
 <tile id="608"><animation><frame tileid="608" duration="300"/><frame tileid="609" duration="300"/><frame tileid="610" duration="300"/></animation></tile>
 <tile id="662"><animation><frame tileid="662" duration="300"/><frame tileid="663" duration="300"/><frame tileid="664" duration="300"/></animation></tile>
 <tile id="665"><animation><frame tileid="665" duration="300"/><frame tileid="666" duration="300"/><frame tileid="667" duration="300"/></animation></tile>
 <tile id="668"><animation><frame tileid="668" duration="300"/><frame tileid="669" duration="300"/><frame tileid="670" duration="300"/></animation></tile>
 <tile id="671"><animation><frame tileid="671" duration="300"/><frame tileid="672" duration="300"/><frame tileid="673" duration="300"/></animation></tile>
 <tile id="674"><animation><frame tileid="674" duration="300"/><frame tileid="675" duration="300"/><frame tileid="676" duration="300"/></animation></tile>
 <tile id="677"><animation><frame tileid="677" duration="300"/><frame tileid="678" duration="300"/><frame tileid="679" duration="300"/></animation></tile>
 <tile id="680"><animation><frame tileid="680" duration="300"/><frame tileid="681" duration="300"/><frame tileid="682" duration="300"/></animation></tile>
 <tile id="683"><animation><frame tileid="683" duration="300"/><frame tileid="684" duration="300"/><frame tileid="685" duration="300"/></animation></tile>
 <tile id="686"><animation><frame tileid="686" duration="300"/><frame tileid="687" duration="300"/><frame tileid="688" duration="300"/></animation></tile>
 <tile id="691"><animation><frame tileid="691" duration="200"/><frame tileid="692" duration="200"/><frame tileid="693" duration="200"/><frame tileid="694" duration="200"/></animation></tile>
 <tile id="695"><animation><frame tileid="695" duration="200"/><frame tileid="696" duration="200"/><frame tileid="697" duration="200"/><frame tileid="698" duration="200"/></animation></tile>
 <tile id="699"><animation><frame tileid="699" duration="200"/><frame tileid="700" duration="200"/><frame tileid="701" duration="200"/><frame tileid="702" duration="200"/></animation></tile>
 <tile id="703"><animation><frame tileid="703" duration="200"/><frame tileid="704" duration="200"/><frame tileid="705" duration="200"/><frame tileid="706" duration="200"/></animation></tile>
 <tile id="707"><animation><frame tileid="707" duration="200"/><frame tileid="708" duration="200"/><frame tileid="709" duration="200"/><frame tileid="710" duration="200"/></animation></tile>
 <tile id="711"><animation><frame tileid="711" duration="200"/><frame tileid="712" duration="200"/><frame tileid="713" duration="200"/><frame tileid="714" duration="200"/></animation></tile>
 <tile id="715"><animation><frame tileid="715" duration="200"/><frame tileid="716" duration="200"/><frame tileid="717" duration="200"/><frame tileid="718" duration="200"/></animation></tile>
 <tile id="719"><animation><frame tileid="719" duration="200"/><frame tileid="720" duration="200"/><frame tileid="721" duration="200"/><frame tileid="722" duration="200"/></animation></tile>
 <tile id="723"><animation><frame tileid="723" duration="200"/><frame tileid="724" duration="200"/><frame tileid="725" duration="200"/><frame tileid="726" duration="200"/></animation></tile>
</tileset>
