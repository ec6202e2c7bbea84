<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sallow" tilewidth="16" tileheight="16" tilecount="1080" columns="24">
 <image source="sallow.png" width="384" height="720"/>
 <tile id="0"><properties><property name="mark" value="."/></properties></tile>
 <tile id="1"><properties><property name="mark" value=","/></properties></tile>
 <tile id="2"><properties><property name="mark" value="="/></properties></tile>
 <tile id="3"><properties><property name="mark" value=":"/></properties></tile>
 <tile id="4"><properties><property name="mark" value="~"/></properties></tile>
 <tile id="5"><properties><property name="mark" value="^"/></properties></tile>
 <tile id="6"><properties><property name="mark" value="T"/></properties></tile>
 <tile id="7"><properties><property name="mark" value="o"/></properties></tile>
 <tile id="8"><properties><property name="mark" value="#"/></properties></tile>
 <tile id="24"><animation><frame tileid="24" duration="300"/><frame tileid="25" duration="300"/><frame tileid="26" duration="300"/><frame tileid="27" duration="300"/></animation></tile>
 <tile id="28"><animation><frame tileid="28" duration="300"/><frame tileid="29" duration="300"/><frame tileid="30" duration="300"/><frame tileid="31" duration="300"/></animation></tile>
 <tile id="32"><animation><frame tileid="32" duration="300"/><frame tileid="33" duration="300"/><frame tileid="34" duration="300"/><frame tileid="35" duration="300"/></animation></tile>
 <tile id="36"><animation><frame tileid="36" duration="300"/><frame tileid="37" duration="300"/><frame tileid="38" duration="300"/><frame tileid="39" duration="300"/></animation></tile>
 <tile id="178"><animation><frame tileid="178" duration="300"/><frame tileid="179" duration="300"/><frame tileid="180" duration="300"/><frame tileid="181" duration="300"/></animation></tile>
 <tile id="266"><animation><frame tileid="266" duration="300"/><frame tileid="267" duration="300"/><frame tileid="268" duration="300"/><frame tileid="269" duration="300"/></animation></tile>
 <tile id="270"><animation><frame tileid="270" duration="300"/><frame tileid="271" duration="300"/><frame tileid="272" duration="300"/><frame tileid="273" duration="300"/></animation></tile>
 <tile id="429"><animation><frame tileid="429" duration="300"/><frame tileid="430" duration="300"/><frame tileid="431" duration="300"/><frame tileid="432" duration="300"/></animation></tile>
 <tile id="433"><animation><frame tileid="433" duration="300"/><frame tileid="434" duration="300"/><frame tileid="435" duration="300"/><frame tileid="436" duration="300"/></animation></tile>
 <tile id="437"><animation><frame tileid="437" duration="300"/><frame tileid="438" duration="300"/><frame tileid="439" duration="300"/><frame tileid="440" duration="300"/></animation></tile>
 <tile id="441"><animation><frame tileid="441" duration="300"/><frame tileid="442" duration="300"/><frame tileid="443" duration="300"/><frame tileid="444" duration="300"/></animation></tile>
 <tile id="465"><animation><frame tileid="465" duration="300"/><frame tileid="466" duration="300"/><frame tileid="467" duration="300"/><frame tileid="468" duration="300"/></animation></tile>
 <tile id="502"><animation><frame tileid="502" duration="300"/><frame tileid="503" duration="300"/><frame tileid="504" duration="300"/><frame tileid="505" duration="300"/></animation></tile>
 <tile id="506"><animation><frame tileid="506" duration="300"/><frame tileid="507" duration="300"/><frame tileid="508" duration="300"/><frame tileid="509" duration="300"/></animation></tile>
 <tile id="510"><animation><frame tileid="510" duration="300"/><frame tileid="511" duration="300"/><frame tileid="512" duration="300"/><frame tileid="513" duration="300"/></animation></tile>
 <tile id="514"><animation><frame tileid="514" duration="300"/><frame tileid="515" duration="300"/><frame tileid="516" duration="300"/><frame tileid="517" duration="300"/></animation></tile>
 <tile id="811"><animation><frame tileid="811" duration="300"/><frame tileid="812" duration="300"/><frame tileid="813" duration="300"/></animation></tile>
 <tile id="814"><animation><frame tileid="814" duration="300"/><frame tileid="815" duration="300"/><frame tileid="816" duration="300"/></animation></tile>
 <tile id="817"><animation><frame tileid="817" duration="300"/><frame tileid="818" duration="300"/><frame tileid="819" duration="300"/></animation></tile>
 <tile id="820"><animation><frame tileid="820" duration="300"/><frame tileid="821" duration="300"/><frame tileid="822" duration="300"/></animation></tile>
 <tile id="823"><animation><frame tileid="823" duration="300"/><frame tileid="824" duration="300"/><frame tileid="825" duration="300"/></animation></tile>
 <tile id="826"><animation><frame tileid="826" duration="300"/><frame tileid="827" duration="300"/><frame tileid="828" duration="300"/></animation></tile>
 <tile id="829"><animation><frame tileid="829" duration="300"/><frame tileid="830" duration="300"/><frame tileid="831" duration="300"/></animation></tile>
 <tile id="832"><animation><frame tileid="832" duration="300"/><frame tileid="833" duration="300"/><frame tileid="834" duration="300"/></animation></tile>
 <tile id="835"><animation><frame tileid="835" duration="300"/><frame tileid="836" duration="300"/><frame tileid="837" duration="300"/></animation></tile>
 <tile id="838"><animation><frame tileid="838" duration="300"/><frame tileid="839" duration="300"/><frame tileid="840" duration="300"/></animation></tile>
 <tile id="841"><animation><frame tileid="841" duration="300"/><frame tileid="842" duration="300"/><frame tileid="843" duration="300"/></animation></tile>
 <tile id="844"><animation><frame tileid="844" duration="300"/><frame tileid="845" duration="300"/><frame tileid="846" duration="300"/></animation></tile>
 <tile id="847"><animation><frame tileid="847" duration="300"/><frame tileid="848" duration="300"/><frame tileid="849" duration="300"/></animation></tile>
 <tile id="850"><animation><frame tileid="850" duration="300"/><frame tileid="851" duration="300"/><frame tileid="852" duration="300"/></animation></tile>
 <tile id="853"><animation><frame tileid="853" duration="300"/><frame tileid="854" duration="300"/><frame tileid="855" duration="300"/></animation></tile>
 <tile id="856"><animation><frame tileid="856" duration="300"/><frame tileid="857" duration="300"/><frame tileid="858" duration="300"/></animation></tile>
 <tile id="859"><animation><frame tileid="859" duration="300"/><frame tileid="860" duration="300"/><frame tileid="861" duration="300"/></animation></tile>
 <tile id="862"><animation><frame tileid="862" duration="300"/><frame tileid="863" duration="300"/><frame tileid="864" duration="300"/></animation></tile>
 <tile id="865"><animation><frame tileid="865" duration="300"/><frame tileid="866" duration="300"/><frame tileid="867" duration="300"/></animation></tile>
 <tile id="868"><animation><frame tileid="868" duration="300"/><frame tileid="869" duration="300"/><frame tileid="870" duration="300"/></animation></tile>
 <tile id="871"><animation><frame tileid="871" duration="300"/><frame tileid="872" duration="300"/><frame tileid="873" duration="300"/></animation></tile>
 <tile id="874"><animation><frame tileid="874" duration="300"/><frame tileid="875" duration="300"/><frame tileid="876" duration="300"/></animation></tile>
 <tile id="877"><animation><frame tileid="877" duration="300"/><frame tileid="878" duration="300"/><frame tileid="879" duration="300"/></animation></tile>
 <tile id="880"><animation><frame tileid="880" duration="300"/><frame tileid="881" duration="300"/><frame tileid="882" duration="300"/></animation></tile>
 <tile id="883"><animation><frame tileid="883" duration="300"/><frame tileid="884" duration="300"/><frame tileid="885" duration="300"/></animation></tile>
 <tile id="886"><animation><frame tileid="886" duration="300"/><frame tileid="887" duration="300"/><frame tileid="888" duration="300"/></animation></tile>
 <tile id="889"><animation><frame tileid="889" duration="300"/><frame tileid="890" duration="300"/><frame tileid="891" duration="300"/></animation></tile>
 <tile id="892"><animation><frame tileid="892" duration="300"/><frame tileid="893" duration="300"/><frame tileid="894" duration="300"/></animation></tile>
 <tile id="895"><animation><frame tileid="895" duration="300"/><frame tileid="896" duration="300"/><frame tileid="897" duration="300"/></animation></tile>
 <tile id="898"><animation><frame tileid="898" duration="300"/><frame tileid="899" duration="300"/><frame tileid="900" duration="300"/></animation></tile>
 <tile id="901"><animation><frame tileid="901" duration="300"/><frame tileid="902" duration="300"/><frame tileid="903" duration="300"/></animation></tile>
 <tile id="904"><animation><frame tileid="904" duration="300"/><frame tileid="905" duration="300"/><frame tileid="906" duration="300"/></animation></tile>
 <tile id="907"><animation><frame tileid="907" duration="300"/><frame tileid="908" duration="300"/><frame tileid="909" duration="300"/></animation></tile>
 <tile id="910"><animation><frame tileid="910" duration="300"/><frame tileid="911" duration="300"/><frame tileid="912" duration="300"/></animation></tile>
 <tile id="913"><animation><frame tileid="913" duration="300"/><frame tileid="914" duration="300"/><frame tileid="915" duration="300"/></animation></tile>
 <tile id="916"><animation><frame tileid="916" duration="300"/><frame tileid="917" duration="300"/><frame tileid="918" duration="300"/></animation></tile>
 <tile id="919"><animation><frame tileid="919" duration="300"/><frame tileid="920" duration="300"/><frame tileid="921" duration="300"/></animation></tile>
 <tile id="922"><animation><frame tileid="922" duration="300"/><frame tileid="923" duration="300"/><frame tileid="924" duration="300"/></animation></tile>
 <tile id="925"><animation><frame tileid="925" duration="300"/><frame tileid="926" duration="300"/><frame tileid="927" duration="300"/></animation></tile>
 <tile id="928"><animation><frame tileid="928" duration="300"/><frame tileid="929" duration="300"/><frame tileid="930" duration="300"/></animation></tile>
 <tile id="931"><animation><frame tileid="931" duration="300"/><frame tileid="932" duration="300"/><frame tileid="933" duration="300"/></animation></tile>
 <tile id="934"><animation><frame tileid="934" duration="300"/><frame tileid="935" duration="300"/><frame tileid="936" duration="300"/></animation></tile>
 <tile id="937"><animation><frame tileid="937" duration="300"/><frame tileid="938" duration="300"/><frame tileid="939" duration="300"/></animation></tile>
 <tile id="940"><animation><frame tileid="940" duration="300"/><frame tileid="941" duration="300"/><frame tileid="942" duration="300"/></animation></tile>
 <tile id="943"><animation><frame tileid="943" duration="300"/><frame tileid="944" duration="300"/><frame tileid="945" duration="300"/></animation></tile>
 <tile id="946"><animation><frame tileid="946" duration="300"/><frame tileid="947" duration="300"/><frame tileid="948" duration="300"/></animation></tile>
 <tile id="949"><animation><frame tileid="949" duration="300"/><frame tileid="950" duration="300"/><frame tileid="951" duration="300"/></animation></tile>
 <tile id="952"><animation><frame tileid="952" duration="300"/><frame tileid="953" duration="300"/><frame tileid="954" duration="300"/></animation></tile>
 <tile id="955"><animation><frame tileid="955" duration="300"/><frame tileid="956" duration="300"/><frame tileid="957" duration="300"/></animation></tile>
 <tile id="958"><animation><frame tileid="958" duration="300"/><frame tileid="959" duration="300"/><frame tileid="960" duration="300"/></animation></tile>
 <tile id="961"><animation><frame tileid="961" duration="300"/><frame tileid="962" duration="300"/><frame tileid="963" duration="300"/></animation></tile>
 <tile id="964"><animation><frame tileid="964" duration="300"/><frame tileid="965" duration="300"/><frame tileid="966" duration="300"/></animation></tile>
 <tile id="967"><animation><frame tileid="967" duration="300"/><frame tileid="968" duration="300"/><frame tileid="969" duration="300"/></animation></tile>
 <tile id="970"><animation><frame tileid="970" duration="300"/><frame tileid="971" duration="300"/><frame tileid="972" duration="300"/></animation></tile>
 <tile id="973"><animation><frame tileid="973" duration="300"/><frame tileid="974" duration="300"/><frame tileid="975" duration="300"/></animation></tile>
 <tile id="976"><animation><frame tileid="976" duration="300"/><frame tileid="977" duration="300"/><frame tileid="978" duration="300"/></animation></tile>
 <tile id="979"><animation><frame tileid="979" duration="300"/><frame tileid="980" duration="300"/><frame tileid="981" duration="300"/></animation></tile>
 <tile id="1033"><animation><frame tileid="1033" duration="300"/><frame tileid="1034" duration="300"/><frame tileid="1035" duration="300"/></animation></tile>
 <tile id="1036"><animation><frame tileid="1036" duration="300"/><frame tileid="1037" duration="300"/><frame tileid="1038" duration="300"/></animation></tile>
 <tile id="1039"><animation><frame tileid="1039" duration="300"/><frame tileid="1040" duration="300"/><frame tileid="1041" duration="300"/></animation></tile>
 <tile id="1042"><animation><frame tileid="1042" duration="300"/><frame tileid="1043" duration="300"/><frame tileid="1044" duration="300"/></animation></tile>
 <tile id="1045"><animation><frame tileid="1045" duration="300"/><frame tileid="1046" duration="300"/><frame tileid="1047" duration="300"/></animation></tile>
 <tile id="1048"><animation><frame tileid="1048" duration="300"/><frame tileid="1049" duration="300"/><frame tileid="1050" duration="300"/></animation></tile>
 <tile id="1051"><animation><frame tileid="1051" duration="300"/><frame tileid="1052" duration="300"/><frame tileid="1053" duration="300"/></animation></tile>
 <tile id="1054"><animation><frame tileid="1054" duration="300"/><frame tileid="1055" duration="300"/><frame tileid="1056" duration="300"/></animation></tile>
 <tile id="1057"><animation><frame tileid="1057" duration="300"/><frame tileid="1058" duration="300"/><frame tileid="1059" duration="300"/></animation></tile>
</tileset>
