<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="cave" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="cave/tiles.png" width="256" height="240"/>
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="80" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="81" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="82" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="83" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="95">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="122" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="123" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="124" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="125" probability="0.08">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="127">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="128">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="129">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="130">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="131">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="132">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="160">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="161">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="162">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="163">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="164">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="165" type="ladder"/>
 <tile id="166" type="ladder"/>
 <tile id="167" type="spikes">
  <properties>
   <property name="direction" value="up"/>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="168" type="spikes">
  <properties>
   <property name="direction" value="right"/>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="169" type="spikes">
  <properties>
   <property name="direction" value="down"/>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="170" type="spikes">
  <properties>
   <property name="direction" value="left"/>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="171" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="171" duration="180"/>
   <frame tileid="172" duration="180"/>
   <frame tileid="173" duration="180"/>
   <frame tileid="174" duration="180"/>
  </animation>
 </tile>
 <tile id="172" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="173" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="174" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="175" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="175" duration="180"/>
   <frame tileid="176" duration="180"/>
   <frame tileid="177" duration="180"/>
   <frame tileid="178" duration="180"/>
  </animation>
 </tile>
 <tile id="176" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="177" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="178" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="179" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="179" duration="180"/>
   <frame tileid="180" duration="180"/>
   <frame tileid="181" duration="180"/>
   <frame tileid="182" duration="180"/>
  </animation>
 </tile>
 <tile id="180" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="181" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="182" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="183" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="183" duration="180"/>
   <frame tileid="184" duration="180"/>
   <frame tileid="185" duration="180"/>
   <frame tileid="186" duration="180"/>
  </animation>
 </tile>
 <tile id="184" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="185" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="186" type="water">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="187">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="187" duration="90"/>
   <frame tileid="188" duration="90"/>
   <frame tileid="189" duration="90"/>
   <frame tileid="190" duration="90"/>
  </animation>
 </tile>
 <tile id="188">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="189">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="190">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="191" duration="90"/>
   <frame tileid="192" duration="90"/>
   <frame tileid="193" duration="90"/>
   <frame tileid="194" duration="90"/>
  </animation>
 </tile>
 <tile id="192">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="193">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="194">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="195">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="195" duration="280"/>
   <frame tileid="196" duration="280"/>
   <frame tileid="197" duration="280"/>
   <frame tileid="198" duration="280"/>
  </animation>
 </tile>
 <tile id="196">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="197">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="198">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="199">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="199" duration="280"/>
   <frame tileid="200" duration="280"/>
   <frame tileid="201" duration="280"/>
   <frame tileid="202" duration="280"/>
  </animation>
 </tile>
 <tile id="200">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="201">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="202">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="203">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="203" duration="280"/>
   <frame tileid="204" duration="280"/>
   <frame tileid="205" duration="280"/>
   <frame tileid="206" duration="280"/>
  </animation>
 </tile>
 <tile id="204">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="205">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="206">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="207">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="207" duration="280"/>
   <frame tileid="208" duration="280"/>
   <frame tileid="209" duration="280"/>
   <frame tileid="210" duration="280"/>
  </animation>
 </tile>
 <tile id="208">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="210">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="211">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="211" duration="280"/>
   <frame tileid="212" duration="280"/>
   <frame tileid="213" duration="280"/>
   <frame tileid="214" duration="280"/>
  </animation>
 </tile>
 <tile id="212">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="213">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="214">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="215">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
  <animation>
   <frame tileid="215" duration="280"/>
   <frame tileid="216" duration="280"/>
   <frame tileid="217" duration="280"/>
   <frame tileid="218" duration="280"/>
  </animation>
 </tile>
 <tile id="216">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="217">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="218">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="219">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="220">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="221">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="222">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="223">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="224">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="225">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="226">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="227">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="228">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="229">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="230">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="231">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Ground" type="mixed" tile="-1">
   <wangcolor name="Ground" color="#7abf50" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="14" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="15" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="16" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="17" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="18" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="19" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="20" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="21" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="24" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="25" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="27" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="28" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="29" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="34" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="35" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="36" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="38" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="39" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="40" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="41" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="42" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="43" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="44" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="45" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="46" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="47" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="48" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="50" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="51" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="53" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="54" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="55" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="56" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="57" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="58" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="59" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="60" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="61" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="62" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="63" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="64" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="65" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="66" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="67" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="68" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="69" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="70" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="71" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="72" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="73" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="74" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="75" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="76" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="77" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="78" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="79" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="80" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="81" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="82" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="83" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Depth" type="corner" tile="-1">
   <wangcolor name="Shallow" color="#ab7148" tile="-1" probability="1"/>
   <wangcolor name="Deep" color="#50303b" tile="-1" probability="1"/>
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="75" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="76" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="82" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="83" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="84" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="86" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="89" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="90" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="91" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="92" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="93" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="94" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="95" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="96" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="98" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="99" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="100" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="101" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="102" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="103" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="104" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="105" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="106" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="107" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="108" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="110" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="111" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="112" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="113" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="114" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="115" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="116" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="117" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="118" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="119" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="120" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="121" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="122" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="123" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="124" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="125" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
  <wangset name="Back wall" type="edge" tile="-1">
   <wangcolor name="Wall" color="#474d7a" tile="-1" probability="1"/>
   <wangtile tileid="139" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="140" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="141" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="142" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="143" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="144" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="145" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="146" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="147" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="148" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="149" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="150" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="151" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="152" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="153" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="154" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="155" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="156" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="157" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="158" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="159" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="160" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
