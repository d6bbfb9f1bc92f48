import { expect, it } from 'vitest';
import { columnsOf } from '../../contract/mapping.ts';
import { suggestMapping } from './suggest-mapping.ts';

/**
 * Made-up exports, with the field of each heading after its "=". They are model-labelled. The rules were not tuned to
 * them, and must not be: write new ones to judge a change.
 */
const EXPORTS = [
  `Employee Ref=external_id | Title=title | First Name=firstname | Middle Name | Surname=lastname | Maiden Name |
   Gender=sex | Date of Birth=dob | Marital Status | NI Number=ni_number | Tax Code | Address Line 1=address |
   Town=town | County=county | Postcode=postcode | Home Telephone=phone_home | Mobile Telephone=phone_mobile |
   Email Address=primary_email | Employment Start Date=date_start | Pay Frequency | Bank Name |
   Sort Code=bank_sort_code | Account Number=bank_account_number | Account Name=bank_account_name |
   Building Society Ref`,
  `Care Worker ID=external_id | Care Worker Forename=firstname | Care Worker Surname=lastname | Birth date=dob |
   Mobile=phone_mobile | Landline=phone_home | E-Mail=primary_email | Post code=postcode |
   Mode of Transport=transport_type | Job Role=position | Date Commenced=date_start | DBS Number |
   DBS Issue Date | Next of Kin Name | Next of Kin Phone | Supervisor`,
  `staffId=external_id | givenName=firstname | familyName=lastname | preferredName=known_as | birthDate=dob |
   gender=sex | nationality=nationality | mobilePhone=phone_mobile | homePhone=phone_home |
   emailAddress=primary_email | hireDate=date_start | jobTitle=position | managerEmail | createdAt | updatedAt |
   employmentStatus=status`,
  `Works Number=external_id | Forenames=firstname | Surname=lastname | PPS Number=pps | PRSI Class |
   Date of Birth=dob | Eircode=postcode | Address 1=address | Phone (mobile)=phone_mobile |
   Personal Email=primary_email | Commencement Date=date_start | IBAN=bank_iban | BIC | Garda Vetting Date |
   Hourly Rate`,
  `Employee #=external_id | First Name=firstname | Last Name=lastname | Preferred Name=known_as |
   Birth Date=dob | Gender=sex | Mobile Phone=phone_mobile | Work Phone=phone_work | Work Ext. |
   Home Phone=phone_home | City=town | Zip Code=postcode | Country=country | Hire Date=date_start |
   Job Title=position | Location=location | Reports To | Emergency Contact Mobile | Emergency Contact Email`,
  `Staff No.=external_id | Forename=firstname | Surname=lastname | D.O.B.=dob | N.I. Number=ni_number |
   Mob. No.=phone_mobile | Home Tel. No.=phone_home | Email=primary_email | Home Address=address |
   Post Code=postcode | Started=date_start | Position=position | Branch=branch | Car driver? | Uniform size |
   Comments=comment`,
  `Candidate Ref=external_id | Applicant Forename=firstname | Applicant Surname=lastname |
   Applicant Email=primary_email | Applicant Mobile=phone_mobile | Date of birth=dob | Nationality=nationality |
   Right to work expiry | How did you hear about us?=recruitment_source | Interview date |
   Proposed start date=date_start | Referee 1 Email | Referee 1 Phone | Stage`,
  `PAYROLL_NUMBER=external_id | TITLE=title | FIRST_NAME=firstname | LAST_NAME=lastname | KNOWN_AS=known_as |
   DATE_OF_BIRTH=dob | SEX=sex | NI_NUMBER=ni_number | ADDRESS_1=address | TOWN_CITY=town | POSTCODE=postcode |
   TEL_MOBILE=phone_mobile | TEL_HOME=phone_home | EMAIL=primary_email | START_DATE=date_start |
   POST_TITLE=position | PENSION_SCHEME | BANK_SORT_CODE=bank_sort_code | BANK_ACCOUNT_NO=bank_account_number |
   COST_CENTRE`,
  `Colleague Number=external_id | Colleague First Name=firstname | Colleague Last Name=lastname |
   Colleague DOB=dob | Personal Mobile=phone_mobile | Personal E-mail=primary_email |
   Date Joined Company=date_start | Job Name=position | Site=location | Line Manager Name | Line Manager Email |
   Contract Hours | Probation End Date`,
  `Carer Number=external_id | Mr/Ms=title | First name=firstname | Last name=lastname | Goes by=known_as |
   Date born=dob | National Insurance No.=ni_number | Mobile no=phone_mobile | Email=primary_email |
   First line of address=address | Town/City=town | Postal code=postcode | Area covered=area |
   Start date=date_start | Status=status | Languages spoken | Client name | GP phone`,
  `Emp Code=external_id | Emp Forename=firstname | Emp Surname=lastname | Emp DOB=dob | Emp Gender=sex |
   Emp Mobile=phone_mobile | Emp Email=primary_email | Emp Postcode=postcode | Joining Date=date_start |
   Designation=position | A/C Name=bank_account_name | A/C No=bank_account_number | Sortcode=bank_sort_code |
   Student Loan | Holiday Balance`,
  `Worker ID=external_id | Legal first name=firstname | Legal last name=lastname | Date of birth=dob |
   Country of birth | Place of birth | Nationality=nationality | Mobile number=phone_mobile |
   Email=primary_email | Street=address | City=town | Postcode=postcode | Original hire date=date_start |
   Business title=position | Visa type | Passport number | Driving licence number`,
];

it('maps 97% of the headings that it was not tuned to, and none wrongly', () => {
  const columns = EXPORTS.flatMap((text) => {
    const labelled = text.split('|').map((column) => column.trim().split('='));
    const mapping = suggestMapping({
      headings: labelled.map(([heading]) => heading),
      rows: [],
      date1904: false,
    });
    return labelled.map(([heading, wanted], column) => ({
      heading,
      wanted,
      got: mapping.find(({ origin }) => columnsOf(origin).includes(column))?.field,
    }));
  });
  const toMap = columns.filter(({ wanted }) => wanted);

  expect(columns.filter(({ wanted, got }) => got && got !== wanted)).toEqual([]);
  expect(toMap.filter(({ got }) => got).length / toMap.length).toBeGreaterThanOrEqual(0.97);
});
