# language: de
Funktionalität: Karten

  Grundlage:
    Gegeben sei der Laden ist geöffnet

  @req:7
  Szenariogrundriss: Preis
    Wenn das Alter <Alter> ist
    Und der Ausweis gültig ist
    Dann beträgt der Preis <Preis> Euro

    Beispiele:
      | Alter | Preis |
      | 5     | 0     |
