<?xml version="1.0" encoding="UTF-8"?>
<!--^ keyword.directive -->
<!--  ^^^^^^^ tag.attribute -->
<!--          ^^^^^ string -->
<!--                                ^^ tag.delimiter -->
<?xml-stylesheet href="list.xsl"?>
<!--  ^^^^^^^^^^ keyword.directive -->
<!--             ^^^^ tag.attribute -->
<!DOCTYPE book_list SYSTEM "list.dtd" [
<!--^^^^^ keyword.directive -->
<!--      ^^^^^^^^^ tag -->
<!--                ^^^^^^ keyword -->
<!--                        ^^^^^^^^ string -->
  <!ELEMENT title (#PCDATA | em)*>
<!--        ^^^^^ tag -->
<!--               ^^^^^^^ type.builtin -->
<!--                       ^ operator -->
  <!ATTLIST book code ID #REQUIRED>
<!--             ^^^^ tag.attribute -->
<!--                  ^^ type.builtin -->
<!--                     ^^^^^^^^^ keyword.modifier -->
  <!ENTITY press "Éditions &amp; Co">
<!--       ^^^^^ constant -->
<!--                       ^^^^^ character.special -->
]>
<book_list xmlns:dc="http://purl.org/dc/elements/1.1/">
<!-- <- tag.delimiter -->
<!--^^^^^^ tag -->
<!--       ^^^^^^^^ tag.attribute -->
<!--               ^ operator -->
<!--                 ^^^^ string -->
  <!-- A comment with <tags/>. -->
<!--                   ^^^^ comment -->
  <dc:title note='a > b &lt; c'>Café &press; &#xE9;</dc:title>
<!--^^^^^^^ tag -->
<!--                ^ string -->
<!--                    ^^^^ character.special -->
<!--                            ^^^^ none -->
<!--                                 ^^^^^^^ character.special -->
<!--                                         ^^^^^^ character.special -->
<!--                                               ^^ tag.delimiter -->
  <code><![CDATA[if (a < b) {}]]></code>
<!--       ^^^^^ keyword.directive -->
<!--                 ^^^^^ markup.raw -->
<!--                          ^^^ keyword.directive -->
  <größe wert="1"/>
<!--^^^^ tag -->
<!--             ^^ tag.delimiter -->
</book_list>
