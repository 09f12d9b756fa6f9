# A comment
@smoke
Feature: Tickets
  As a visitor
  I want to buy tickets

  Background:
    Given the shop is open

  @slow @TIC-1
  Scenario Outline: Price by age
    When the age is <age>
    Then the price is <price>
    But no receipt is printed

    Examples: Children
      | age | price |
      | 5   | 0     |
    @more
    Examples: Adults
      | price | age |
      | 12    | 30  |

  Rule: Groups
    Background:
      Given the visitor is a guide

    Scenario: TIC-2 Letter
      When the visitor books:
        | seats | day    |
        | 20    | Monday |
      Then the letter says:
        """
        Welcome,
        all of you
        """
