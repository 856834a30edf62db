// Each line is a correction and its misspellings. None of those is a word, or a well-known name in code.
const corrections = `
  can't cant
  don't dont
  doesn't doesnt dosent doesent dosn't dosen't does't dosnt
  didn't didnt
  isn't isnt
  aren't arent
  wasn't wasnt
  won't wont
  wouldn't wouldnt
  couldn't couldnt
  shouldn't shouldnt
  hasn't hasnt
  haven't havent
  what's whats
  that's thats
  accessing accesing acessing
  access acess
  achieve acheive achive
  address adress addres
  algorithm algoritm algorithim algorythm alogrithm
  already alreay allready
  amount ammount
  Android andriod anroid andorid
  another anothe anohter
  application aplication applicaiton appliction applicaton
  argument arguement argumnet
  arguments arguements
  array arry aray
  assign asign
  asynchronous asyncronous asynchronus
  attribute atribute attribut attibute
  attributes atributes
  automatically automaticly automaticaly
  available availible avaliable
  background backround backgroud
  because becuase
  beginning begining
  between betwen betweeen beetween betwenn
  Bootstrap boostrap
  browser brower broswer
  button buton botton
  calculate caculate
  calendar calender
  changing changeing
  character charachter caracter charecter
  characters charachters caracters charecters
  CodeIgniter codeignter codigniter codeignitor
  column colum collumn coloumn coulmn
  columns colums collumns coloumns coulmns
  committed commited
  communication comunication
  comparison comparision comparsion
  compatibility compatability
  connection conection
  continuous continous
  continuously continously
  controller controler contoller
  conversion convertion
  converting coverting
  database databse datbase databace
  definition defination
  delimiter delimeter
  dependencies dependancies dependecies
  dependency dependancy dependecy
  difference diference differnce diffrence
  different diferent diffrent differnt
  displaying displying
  dynamic dyanmic dinamic
  dynamically dinamically dynamicly dynamicaly
  Eclipse eclispe
  efficient efficent
  element elemnt elment
  embedded embeded
  environment enviroment enviornment envirnoment
  equivalent equivilent equivelant equivalant equivilant
  exception exeption excpetion execption
  existence existance
  existing exisiting exsisting
  expression expresion
  extension extention
  extensions extentions
  field feild
  fields feilds fileds
  following folowing
  formatted formated
  formatting formating
  framework framwork
  function funtion funcion fucntion funciton fuction
  functions funtions fuctions
  getting geting
  height heigth hieght
  hierarchy hierachy heirarchy
  highlight hightlight higlight
  implement implment impliment
  information infomation infromation
  inheritance inheritence
  initialization intialization
  initialize intialize initalize
  instead insted istead
  integer interger
  interface inteface
  JavaScript javscript javascipt javasript javacript
  jQuery jqeury jqery
  lambda lamda
  language langauge languge
  length lenght
  library libary libray
  mapping maping
  message mesage messsage
  method mehtod methode metod
  milliseconds miliseconds
  multiple mutiple mutliple muliple mulitple multple multible
  necessary neccessary necesary
  object obejct objet
  occurred occured
  occurrence occurence occurance
  occurrences occurences occurances
  occurring occuring
  output ouput
  overridden overriden
  parallel paralell parallell
  parameter paramater paramter parametr
  parameters paramaters paramters
  performance perfomance performence performace
  position postion
  possible posible possibile
  PostgreSQL postgressql posgresql postgesql
  problem probelm problme
  program programm
  programmatically programatically programmaticaly programaticaly programmaticly programmically programticaly
  programming programing
  properly properply
  properties propeties properites
  property propery proprety
  Python pyhton pyton phyton
  query querry
  querying quering
  receive recieve recive
  received recieved
  receiving recieving
  recursive recusive
  reference refrence
  replace repalce
  response reponse responce
  retrieve retreive retrive
  retrieved retreived
  retrieving retreiving retriving
  running runing
  selecting selcting
  separate seperate
  separated seperated
  separately seperately
  separating seperating
  separator seperator
  similar similiar
  specific specfic specifc spesific
  splitting spliting
  statement statment
  statements statments
  string stirng strng
  subtract substract
  subtracting substracting
  successful succesful successfull
  successfully succesfully sucessfully
  suppress supress
  syntax syntex sintax
  the teh
  through throught thorugh
  transferring transfering
  unknown unknow unkown
  until untill
  usage useage
  useful usefull
  using useing usign
  value vaule
  variable varible varaible variabel
  variables varibles varaibles
  whether wether
  which wich whcih
  width widht
  with wiht whith
  without withouth whitout
  writing writting
  caught catched
  built builded
  sent sended
  bound binded
  split splitted
  read readed
  found finded`;

export const knownTypos: ReadonlyMap<string, string> = new Map(
  corrections
    .trim()
    .split(/\n */)
    .flatMap((line) => {
      const [right = "", ...wrong] = line.split(" ");
      return wrong.map((misspelling): [string, string] => [misspelling, right]);
    }),
);
